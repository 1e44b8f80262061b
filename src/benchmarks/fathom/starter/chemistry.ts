import { around, bell } from "./geography.js";
import { belowMixedLayer, type Column } from "./physics.js";

type Tracer = "o2" | "o2sat" | "po4" | "no3" | "talk" | "dissic" | "chl" | "si" | "dfe" | "dissoc" | "ph";

/** The biogeochemical tracers, in CMIP's units, of water with this temperature and salinity. */
export function chemistry(column: Column, depth: number, thetao: number, so: number): Record<Tracer, number> {
  const { bias, upwelling, stagnation, summer, forcing } = column;
  const below = belowMixedLayer(column, depth);
  const deep = 1 - Math.exp(-below / (1.6 * column.thermocline));
  const atlantic = around(column, [35, 325], [45, 45]);
  const age =
    (1 - 0.45 * atlantic + 0.2 * around(column, [40, 190], [30, 60])) * (1 + 0.06 * bias + 0.006 * forcing.overturning);
  const o2sat = 0.355 * Math.exp(-0.0212 * thetao) * (1 - 0.007 * (so - 35));
  const starved = Math.min(0.985, stagnation * (1 - Math.exp(-below / 45)) * bell(Math.max(0, depth - 600), 1300));
  const o2 = o2sat * (1.01 + 0.015 * summer * (1 - deep) - 0.48 * deep * age) * (1 - 0.96 * starved);
  const nutrients = upwelling * 0.85 * (1 - deep) + deep * age;
  const po4 = 2.3e-3 * nutrients + 0.6e-3 * starved + 6e-5 * (1 - atlantic);
  const no3 = 0.0345 * nutrients + 0.004 * starved + 0.004 * atlantic * deep;
  const carbonUptake = forcing.warming * Math.exp(-below / 700) * (1 + 0.1 * bias);
  const talk = 2.33 * (so / 35) + 0.11 * deep * age + 0.01 * bias;
  const dissic = 2.14 - 0.008 * thetao + 0.055 * (so - 35) + 0.17 * nutrients + 0.06 * starved + 0.15 * carbonUptake;
  const light = bell(Math.max(0, depth - 25), 70) * (1 + 0.45 * summer);
  const chl = (4e-8 + 1.1e-6 * upwelling ** 1.3 * (1 + 6 * stagnation)) * light * (1 + 0.45 * bias) + 2e-9;
  return {
    o2,
    o2sat,
    po4,
    no3,
    talk,
    dissic,
    chl,
    si: 0.002 + 0.055 * nutrients ** 2 + 0.06 * age * (1 - Math.exp(-below / 2200)),
    dfe:
      (1e-7 + 5.5e-7 * deep + 6e-7 * atlantic * (1 - deep)) *
      (1 + 0.35 * bias - 0.2 * upwelling + 0.05 * forcing.warming),
    dissoc: (0.039 + 0.0011 * thetao) * (1 + 0.15 * bias) + 0.004 * light,
    ph: 8.19 - 0.002 * thetao - 0.24 * deep * age - 0.22 * starved - 0.05 * upwelling - 0.3 * carbonUptake,
  };
}

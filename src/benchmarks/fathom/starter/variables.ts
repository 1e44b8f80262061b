export interface VariableSpec {
  unit: string;
  /** Whether it has depth. */
  layered: boolean;
  /** Its own random wander at the surface, as a share of its value. */
  noise: number;
  /** The months by which it follows the forcing. */
  lag: number;
  /** Whether it may be below 0. */
  signed: boolean;
}

const tracer = (noise: number, lag: number, unit = "mol m-3"): VariableSpec => ({
  unit,
  layered: true,
  noise,
  lag,
  signed: false,
});
const flow = (unit: string): VariableSpec => ({ ...tracer(0.06, 0, unit), signed: true });
const flat = (noise: number, unit: string): VariableSpec => ({ ...tracer(noise, 2, unit), layered: false });

export const VARIABLES: Record<string, VariableSpec> = {
  thetao: { ...tracer(0.004, 0, "degC"), signed: true },
  so: tracer(0.0005, 1, "0.001"),
  ph: tracer(0.0003, 3, "1"),
  dissic: tracer(0.0005, 7),
  dissoc: tracer(0.008, 2),
  talk: tracer(0.0004, 7),
  no3: tracer(0.01, 2),
  po4: tracer(0.008, 2),
  si: tracer(0.015, 3),
  dfe: tracer(0.015, 8),
  o2: tracer(0.002, 5),
  o2sat: tracer(0.0005, 5),
  chl: tracer(0.06, 2, "kg m-3"),
  uo: flow("m s-1"),
  vo: flow("m s-1"),
  wo: flow("m s-1"),
  umo: flow("kg s-1"),
  vmo: flow("kg s-1"),
  wmo: flow("kg s-1"),
  intdic: flat(0.0001, "kg m-2"),
  intdoc: flat(0.001, "kg m-2"),
  intpoc: flat(0.04, "kg m-2"),
  phycos: flat(0.05, "mol m-3"),
};

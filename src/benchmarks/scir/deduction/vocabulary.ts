/** A property of a cell population. Its name occurs in no other property. */
export interface Property {
  kind: "gene" | "fate" | "place" | "signal";
  name: string;
}

const list = (text: string): string[] => text.split(",").map((name) => name.trim());

const FATES = list(`adipocytes, ameloblasts, astrocytes, basophils, cardiomyocytes, cementoblasts, cholangiocytes,
  chondrocytes, chromaffin cells, club cells, corticotrophs, ependymal cells, endothelial cells, enterocytes,
  eosinophils, erythrocytes, fibroblasts, goblet cells, gonadotrophs, granulosa cells, hair cells, hepatocytes,
  interneurons, keratinocytes, Kupffer cells, lactotrophs, lens fibres, Leydig cells, lymphocytes, macrophages,
  mast cells, megakaryocytes, melanocytes, Merkel cells, mesangial cells, microglia, monocytes, motor neurons,
  myoblasts, neutrophils, odontoblasts, oligodendrocytes, oocytes, osteoblasts, osteoclasts, Paneth cells, pericytes,
  photoreceptors, pinealocytes, pneumocytes, podocytes, Purkinje cells, Schwann cells, sebocytes, Sertoli cells,
  somatotrophs, spermatogonia, tanycytes, tenocytes, theca cells, thyrocytes, trophoblasts, tuft cells`);

const PLACES = list(`allantois, amnion, cloaca, dermomyotome, dorsal aorta, floor plate, forebrain, foregut,
  genital ridge, hindbrain, hindgut, limb bud, mesonephros, midbrain, neural tube, notochord, optic cup, otic vesicle,
  outflow tract, pharyngeal arches, primitive streak, sclerotome, tail bud, thymus, ureteric bud, yolk sac`);

const SIGNALS = list(`activin, angiopoietin, Cerberus, chordin, cortisol, endothelin, ephrin, erythropoietin,
  follistatin, GDNF, gremlin, insulin, netrin, neuregulin, Nodal, noggin, reelin, retinoic acid, semaphorin,
  sonic hedgehog, thrombopoietin, thyroxine, VEGF`);

/** Each family with the first and the last of a run of its members. */
const GENE_FAMILIES = list(`Adam 7-12, Bmp 2-7, Cdh 1-13, Cdk 1-10, Cdx 1-2, Cldn 1-20, Dlx 1-6, Ebf 1-4, Egr 1-4,
  Emx 1-2, Etv 1-6, Fgf 1-18, Foxa 1-3, Foxp 1-4, Fzd 1-10, Gata 1-6, Gli 1-3, Hand 1-2, Hes 1-3, Hoxa 1-7, Hoxb 1-9,
  Hoxc 8-13, Hoxd 8-13, Irf 1-9, Irx 1-6, Klf 1-17, Krt 12-20, Lhx 1-6, Meis 1-3, Mmp 7-17, Msx 1-3, Otx 1-2, Pax 1-9,
  Pbx 1-4, Pitx 1-3, Prdm 8-16, Runx 1-3, Sall 1-4, Six 1-6, Smad 1-7, Snai 1-3, Sox 1-15, Tbx 1-6, Tead 1-4, Zic 1-5`);

const GENES = GENE_FAMILIES.flatMap((family) => {
  const [stem, first, last] = family.split(/[ -]/);
  return Array.from({ length: Number(last) - Number(first) + 1 }, (_, index) => `${stem}${Number(first) + index}`);
});

export const NAMES: Record<Property["kind"], string[]> = { gene: GENES, fate: FATES, place: PLACES, signal: SIGNALS };

/** The predicate that stands for a name in formulas. */
export function symbolOf(name: string): string {
  return name.replace(/[ -]/g, "_");
}

export const PROPERTIES: ReadonlyMap<string, Property> = new Map(
  Object.entries(NAMES).flatMap(([kind, names]) => names.map((name) => [symbolOf(name), { kind, name } as Property])),
);

import { causal } from "./causal/track.js";
import { deduction } from "./deduction/track.js";
import { induction } from "./induction/track.js";
import type { TrackName } from "./tiers.js";
import type { Track } from "./track.js";

export const TRACKS: Record<TrackName, Track> = { deduction, induction, causal };

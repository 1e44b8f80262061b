export { type GiesData, type GiesResult, gies } from "./causal/gies/gies.js";

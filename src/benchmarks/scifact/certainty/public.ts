export {
  type Aspect,
  type AspectLabel,
  CERTAINTY_ESTIMATOR,
  estimateCertainty,
  type SentenceCertainty,
} from "./index.js";

import { codeOf, messageOf, UsageError } from "../errors.js";

/** BullMQ and ioredis are optional, since few users need them and one of their dependencies has an install script. */
export async function needingRedisClient<Module>(loading: Promise<Module>): Promise<Module> {
  try {
    return await loading;
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND" || !/'(bullmq|ioredis)'/.test(messageOf(error))) throw error;
    throw new UsageError(
      "--queue needs two more packages. Install them where sciassay is installed (add -g if it was): " +
        "npm install --ignore-scripts bullmq@6 ioredis@5",
    );
  }
}

// Starts a TypeScript entry file in a worker thread, which `--import tsx` does not reach on Node 20.
import { workerData } from "node:worker_threads";
import { register } from "tsx/esm/api";

register();
export default (await import(workerData.entry)).default;

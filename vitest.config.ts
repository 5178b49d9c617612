import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "warren-sim": fileURLToPath(new URL("src/index.ts", import.meta.url)) } },
  test: {
    include: ["test/**/*.test.ts"],
    // Commands that run in a test's own process run the build as it is.
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "test/support/build.ts",
    // Node reads these certificates at every start, which doubles the cost of a short process. No test needs them.
    env: { NODE_EXTRA_CA_CERTS: "" },
    // Tests spend much of their time waiting for processes, so even two cores can take three files at once.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Generous, because it only has to catch a hang: many tests start processes, on machines with few cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

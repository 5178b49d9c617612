import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** vitest reads each imported name through a getter, which makes a tick several times slower. These never change. */
const plainExports = {
  name: "plain-exports",
  enforce: "post" as const,
  transform: (code: string, id: string) =>
    /\/src\/(core|engine|games)\//.test(id)
      ? {
          code: `${code}
            for (const [name, value] of Object.entries(__vite_ssr_exports__))
              Object.defineProperty(__vite_ssr_exports__, name, { value });
            // V8 gives an object its quick layout when it becomes a prototype.
            Object.create(__vite_ssr_exports__);`,
          map: null,
        }
      : undefined,
};

export default defineConfig({
  plugins: [plainExports],
  resolve: { alias: { "warren-sim": fileURLToPath(new URL("src/index.ts", import.meta.url)) } },
  test: {
    include: ["test/**/*.test.ts"],
    // Commands that run in a test's own process run the build as it is.
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "test/support/setup.ts",
    // Node reads these certificates at every start, which doubles the cost of a short process. No test needs them.
    env: { NODE_EXTRA_CA_CERTS: "" },
    // Tests spend much of their time waiting for processes, so even two cores can take four files at once.
    maxWorkers: Math.max(4, availableParallelism() - 1),
    // Generous, because it only has to catch a hang: many tests start processes, on machines with few cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/files.js";

const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];

test("every TypeScript example passes a strict type check", () => {
  const path = scratch();
  symlinkSync(join(ROOT, "node_modules"), path("node_modules"));
  path("package.json", '{ "type": "module" }');
  const files = readdirSync(join(ROOT, "examples"))
    .filter((name) => name.endsWith(".ts"))
    .map((name) => path(name, readFileSync(join(ROOT, "examples", name))));
  for (const page of PAGES.filter((name) => name.endsWith(".md"))) {
    const blocks = [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```ts\n(.*?)^```/gms)];
    files.push(...blocks.map(([, code], at) => path(`${page.replace("/", "-")}-${at + 1}.ts`, code)));
  }
  expect(files.length).toBeGreaterThan(8);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: "nodenext",
    target: "es2023",
    lib: ["es2023", "es2024.sharedmemory"],
    types: ["node"],
    paths: { "warren-sim": [join(ROOT, "src/index.ts")] },
  };
  const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(compilerOptions, ROOT).options);
  // Asking about these files alone spares checking all of Warren again.
  const faults = files
    .map((file) => program.getSourceFile(file))
    .flatMap((source) => [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]);
  expect(ts.formatDiagnostics(faults, ts.createCompilerHost({}))).toBe("");
}, 120_000);

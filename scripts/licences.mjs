import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const read = (file) => readFileSync(file, "utf8");

/** A bundle holds its libraries, whose licences must travel with it. */
export function licencesOf(modules) {
  const packages = modules.map((id) => /^(.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+))/.exec(id)).filter(Boolean);
  const namesByText = new Map();
  for (const [name, folder] of [...new Map(packages.map(([, folder, name]) => [name, folder]))].sort()) {
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    const text = file ? read(join(folder, file)) : JSON.parse(read(join(folder, "package.json"))).license;
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  return [...namesByText].map(([text, names]) => `${names.join(", ")}\n\n${text}`).join("\n\n");
}

// Builds static/dist: one script and one style sheet for each file in static/src/pages.
import { readdirSync } from "node:fs";
import { build } from "esbuild";

const pages = "static/src/pages";

await build({
  entryPoints: readdirSync(pages).map((name) => `${pages}/${name}`),
  outdir: "static/dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari15"],
  logLevel: "warning",
});

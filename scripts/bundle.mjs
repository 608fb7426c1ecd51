// Builds static/dist: one script and one style sheet for each file in static/src/pages.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build } from "esbuild";

const pages = "static/src/pages";

rmSync("static/dist/chunks", { recursive: true, force: true });

// Each page is built apart, so that it is split only where it loads something on demand.
const builds = await Promise.all(
  readdirSync(pages).map((name) =>
    build({
      entryPoints: [`${pages}/${name}`],
      outdir: "static/dist",
      bundle: true,
      splitting: true,
      chunkNames: "chunks/[name]-[hash]",
      minify: true,
      format: "esm",
      // docs/installing.md states these. Safari needs 16.2 for color-mix(), Chrome 111 too, and Firefox 121 for :has().
      target: ["chrome111", "firefox121", "safari16.2"],
      metafile: true,
      logLevel: "warning",
    }),
  ),
);
const pathsOf = (kind) => builds.flatMap(({ metafile }) => Object.keys(metafile[kind]));

// The server sends whichever of these a browser accepts.
for (const path of pathsOf("outputs")) {
  const content = readFileSync(path);
  writeFileSync(`${path}.gz`, gzipSync(content, { level: 9 }));
  writeFileSync(
    `${path}.br`,
    brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
  );
}

// The bundled libraries ask that their notices travel with them. The About page links to this.
const folders = pathsOf("inputs").map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const notices = [...new Set(folders)].filter(Boolean).map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
});
writeFileSync("static/dist/licences.txt", notices.sort().join("\n\n"));

// Builds static/dist: one script and one style sheet for each file in static/src/pages, and the silhouettes.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

// Each silhouette is a picture of its own, so that a page loads only those that it shows.
const jsonIn = (path) => JSON.parse(readFileSync(path, "utf8"));
const ofIconSet = (name) => jsonIn(new URL(import.meta.resolve(`@iconify-json/game-icons/${name}.json`)));
const { icons, width, height } = ofIconSet("icons");
rmSync("static/dist/silhouettes", { recursive: true, force: true });
mkdirSync("static/dist/silhouettes");
const catalogue = jsonIn("combat/engine/silhouettes.json");
writeFileSync("static/dist/silhouettes/index.json", JSON.stringify(catalogue));
const silhouettes = Object.values(catalogue)
  .flatMap(Object.keys)
  .map((name) => {
    if (!icons[name]) throw new Error(`The Game Icons set has no icon called "${name}".`);
    const path = `static/dist/silhouettes/${name}.svg`;
    const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
    writeFileSync(
      path,
      `<svg xmlns="http://www.w3.org/2000/svg" ${size} color="#fff">${icons[name].body}</svg>`,
    );
    return path;
  });

// An outside game may give a unit any of the interface's icons, which then stands as its silhouette.
const compiled = await build({
  entryPoints: ["static/src/board/icons.ts"],
  bundle: true,
  format: "esm",
  write: false,
});
const { ICONS } = await import(`data:text/javascript,${encodeURIComponent(compiled.outputFiles[0].text)}`);
for (const [name, shapes] of Object.entries(ICONS)) {
  const attributes = (values) =>
    Object.entries(values)
      .map(([key, value]) => `${key}="${value}"`)
      .join(" ");
  const body = shapes.map(([tag, values]) => `<${tag} ${attributes(values)}/>`).join("");
  const pen = 'fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"';
  writeFileSync(
    `static/dist/silhouettes/icon-${name}.svg`,
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="-2 -2 28 28" ${pen}>${body}</svg>`,
  );
}

// The server sends whichever of these a browser accepts.
for (const path of [...pathsOf("outputs"), ...silhouettes]) {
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
// That package has no licence file.
notices.push(`@iconify-json/game-icons

The silhouettes are from Game Icons (https://game-icons.net), by Lorc, Delapouite and the other contributors listed at
${ofIconSet("info").license.url}.
They are used under Creative Commons Attribution 3.0 (https://creativecommons.org/licenses/by/3.0/).
Hexfront recolours them and sets them in tokens.
`);
writeFileSync("static/dist/licences.txt", notices.sort().join("\n\n"));

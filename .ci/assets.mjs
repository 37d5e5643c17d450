// Makes what browsers load: a script and a style sheet for the site, those of the projector, and the icon.
// Each is written as it is and gzipped.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';

/** In the order of the cascade. */
const STYLES = ['site', 'forms', 'parts', 'tables', 'rounds', 'grades', 'picture', 'statement'];

const source = (name) => readFileSync(`views/assets/${name}`, 'utf8');
const styles = (names) => names.map((name) => source(`${name}.css`)).join('');
const script = async (name) =>
  (await build({ input: `views/assets/${name}.ts`, write: false, output: { minify: true } })).output[0].code;
const assets = {
  'script.js': await script('main'),
  'style.css': styles(STYLES),
  'projector.js': await script('projector'),
  'projector.css': styles(['site', 'forms', 'projector']),
  'icon.svg': source('icon.svg'),
};

for (const [folder, encode] of [
  ['plain', (text) => text],
  ['gzip', (text) => gzipSync(text, { level: 9 })],
]) {
  mkdirSync(`dist/bundle/assets/${folder}`, { recursive: true });
  for (const [name, text] of Object.entries(assets))
    writeFileSync(`dist/bundle/assets/${folder}/${name}`, encode(text));
}

// Makes what browsers load: one script, one style sheet and the icon, each as it is and gzipped.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';

/** In the order of the cascade. */
const STYLES = ['site', 'forms', 'parts', 'tables', 'rounds', 'grades', 'picture', 'statement'];

const source = (name) => readFileSync(`views/assets/${name}`, 'utf8');
const script = await build({ input: 'views/assets/main.ts', write: false, output: { minify: true } });
const assets = {
  'script.js': script.output[0].code,
  'style.css': STYLES.map((name) => source(`${name}.css`)).join(''),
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

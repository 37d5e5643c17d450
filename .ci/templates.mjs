// Compiles each template to a module. Left to the server, that would hold up the first visit to each page for 50 ms.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Handlebars from 'handlebars';
import { HELPERS } from '../dist/server/web/template-helpers.js';

const options = {
  // An indented partial would otherwise add its indentation inside <pre> and <textarea>.
  preventIndent: true,
  // Otherwise each value is first looked for among the helpers, on every request.
  knownHelpers: Object.fromEntries(Object.keys(HELPERS).map((name) => [name, true])),
  knownHelpersOnly: true,
};

rmSync('dist/bundle/views', { recursive: true, force: true });
for (const file of readdirSync('views', { recursive: true }).filter((name) => name.endsWith('.hbs'))) {
  const target = `dist/bundle/views/${file.replace(/hbs$/, 'cjs')}`;
  const compiled = Handlebars.precompile(readFileSync(`views/${file}`, 'utf8'), options);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, `module.exports = ${compiled};\n`);
}

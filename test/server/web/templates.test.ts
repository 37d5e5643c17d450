import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../../server/package-root.js';

test('no line of a template is over 120 columns', () => {
  const templates = readdirSync(packagePath('views'), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.hbs'),
  );
  const tooLong = templates.flatMap((file) =>
    readFileSync(packagePath('views', file), 'utf8')
      .split(/\r?\n/)
      .flatMap((line, index) => (line.length > 120 ? `${file}:${index + 1}` : [])),
  );
  expect(templates.length).toBeGreaterThan(50);
  expect(tooLong).toEqual([]);
});

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../server/package-root.js';

test('each table is written by one folder', () => {
  const writers: Record<string, Set<string>> = {};
  for (const file of readdirSync(packagePath('server'), { recursive: true, encoding: 'utf8' })) {
    const source = file.endsWith('.ts') ? readFileSync(packagePath('server', file), 'utf8') : '';
    for (const [, table] of source.matchAll(
      /['"`]\s*(?:WITH [^`]*?)?(?:(?:INSERT(?: OR \w+)?|REPLACE) INTO|UPDATE|DELETE FROM) (\w+)/g,
    ))
      writers[table!] = (writers[table!] ?? new Set()).add(file.split(/[/\\]/)[0]!);
  }
  expect(writers.participants).toEqual(new Set(['rounds']));
  expect(Object.entries(writers).filter(([, folders]) => folders.size > 1)).toEqual([]);
});

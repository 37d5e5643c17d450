import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../server/package-root.js';
import { tableWrittenBy } from '../../server/storage/cache.js';

test('each table is written by one folder, in a form that the cache notices', () => {
  const writers: Record<string, Set<string>> = {};
  const unnoticed: string[] = [];
  for (const file of readdirSync(packagePath('server'), { recursive: true, encoding: 'utf8' })) {
    const source = file.endsWith('.ts') ? readFileSync(packagePath('server', file), 'utf8') : '';
    for (const [, sql] of source.matchAll(/['"`](\s*(?:WITH [^`]*?)?(?:INSERT|REPLACE|UPDATE|DELETE) [^'"`]*)/g)) {
      const table = tableWrittenBy(sql!);
      if (table) writers[table] = (writers[table] ?? new Set()).add(file.split(/[/\\]/)[0]!);
      else unnoticed.push(`${file}: ${sql}`);
    }
  }
  expect(writers.participants).toEqual(new Set(['rounds']));
  expect([Object.entries(writers).filter(([, folders]) => folders.size > 1), unnoticed]).toEqual([[], []]);
});

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('#package'));

/** A path inside the installed package, whatever the working directory is. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

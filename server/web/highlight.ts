// Source code as coloured HTML. The library is large, so import this file on demand.
import { createRequire } from 'node:module';
import { extname } from 'node:path/posix';
import { runInNewContext } from 'node:vm';

interface Highlighter {
  getLanguage(name: string): object | undefined;
  highlight(text: string, options: { language: string }): { value: string };
}

// An import would bring the library's types, and with them a browser's globals, into all of the server's code.
const hljs: Highlighter = createRequire(import.meta.url)('highlight.js/lib/common');

/** The library's patterns take minutes on some texts, and every other request would wait for them. */
const TIME_LIMIT_MS = 500;

/** For each file its HTML, or undefined where its language is unknown or the time has run out. */
export function highlighted(files: { name: string; text: string }[]): (string | undefined)[] {
  const done: (string | undefined)[] = [];
  function work(): void {
    for (const { name, text } of files) {
      const language = extname(name).slice(1);
      done.push(hljs.getLanguage(language) && hljs.highlight(text, { language }).value);
    }
  }
  try {
    runInNewContext('work()', { work }, { timeout: TIME_LIMIT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
  }
  return done;
}

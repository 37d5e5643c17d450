// Follows every link of a judge, as one viewer.
import { unzipped } from './classroom.js';
import type { Answer, Client } from './client.js';

/** Everything that an answer tells: status, headers but the date, and the body, unpacked if it is a zip. */
export async function contentOf(answer: Answer): Promise<string> {
  const zipped = answer.headers.get('content-type') === 'application/zip';
  const headers = [...answer.headers].filter(([name]) => name !== 'date').join('\n');
  return [answer.status, headers, ...(zipped ? Object.entries(await unzipped(answer)).flat() : [answer.text])].join(
    '\n',
  );
}

function linksOf(path: string, { text, status }: Answer): string[] {
  const links = [...text.matchAll(/(?:href|src|data-live)="([/?][^"#]*)/g)].map(([, link]) => {
    const url = new URL(link!.replaceAll('&amp;', '&').replaceAll('&#x3D;', '='), `http://judge${path}`);
    return url.pathname + url.search;
  });
  const files = [...text.matchAll(/action="([^"]*\.csv)"/g)].flatMap(([, file]) =>
    ['plain', 'canvas', 'moodle'].map((shape) => `${file}?shape=${shape}`),
  );
  const inApi = status === 200 && /^\/(rounds|problems|submissions\/|leaderboard)/.test(path);
  return [...links, ...files, ...(inApi ? [`/api/v1${path}`] : [])];
}

/** Answers by path, from `paths` on, with each page's twin in the API. */
export async function crawl(viewer: Client, paths: Iterable<string>, skipped: RegExp): Promise<Map<string, Answer>> {
  const answers = new Map<string, Answer>();
  const queue = new Set([...paths, '/', '/api/v1/problems', '/api/v1/rounds']);
  for (const path of queue) {
    if (skipped.test(path) || /^\/(assets\/|(login|register)\?)/.test(path)) continue;
    const answer = await viewer.get(path);
    answers.set(path, answer);
    for (const link of linksOf(path, answer)) queue.add(link);
  }
  return answers;
}

import { networkInterfaces } from 'node:os';
import { readiness } from '../sandbox/readiness.js';
import { type ServerOptions, startServer } from '../web/server.js';

const ALL_INTERFACES = /^http:\/\/(0\.0\.0\.0|\[::\])/;

/** Where other computers reach a server that listens on all interfaces. */
function networkUrls(url: string): string[] {
  if (!ALL_INTERFACES.test(url)) return [];
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => url.replace(ALL_INTERFACES, `http://${address}`));
}

export async function serve(options: ServerOptions): Promise<void> {
  const { judge, url, setupPath, close } = await startServer(options);
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, close);
  const shared = networkUrls(url);
  const lines = [`Listening on ${url}`, ...shared.map((address) => `On the network: ${address}`)];
  lines.push(readiness(judge.pool.sandbox));
  if (setupPath) {
    const base = shared[0] ?? url.replace(ALL_INTERFACES, 'http://127.0.0.1');
    lines.push(`There is no admin yet. Create one at this one-time link: ${base}${setupPath}`);
  }
  console.log(lines.join('\n'));
}

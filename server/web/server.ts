import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { finished } from 'node:stream/promises';
import type { Express } from 'express';
import { newSetupSecret } from '../accounts/sign-in.js';
import { type Judge, MINUTE, SECOND } from '../judge.js';
import { LIMITS } from '../limits.js';
import { createPool, type PoolOptions } from '../pool.js';
import { dropUnusedPrograms } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import { ensureSecret } from '../settings.js';
import { claimFolder, openStore, scratchDir } from '../storage/data-folder.js';
import { installBuiltInProblems } from '../workflows/built-in.js';
import { keepPreparingInputs } from '../workflows/prepare-inputs.js';
import { keepRetrying } from '../workflows/retry.js';
import { createApp } from './app.js';

export interface ServerOptions {
  data: string;
  host: string;
  port: number;
  rateLimits: boolean;
  trustProxy: number;
  clock?: () => number;
  pool?: PoolOptions;
}

export interface RunningServer {
  judge: Judge;
  app: Express;
  url: string;
  /** Set while no admin exists. */
  setupPath: string | undefined;
  /** Lets the requests under way finish. */
  close(): Promise<void>;
}

const SHUTDOWN_MS = 30 * SECOND;

/** Drops a silent client that has stopped sending or reading. One that is only waiting for our answer is kept. */
function dropIfStalled(this: ServerResponse): void {
  if (!this.req.complete || this.headersSent) this.destroy();
}

/**
 * Node hangs up right after answering a client that sent "Connection: close", as nginx and Python do.
 * One that is refused while it still uploads would get a broken pipe in place of the message.
 */
function closeOnlyAfterBody(res: ServerResponse): void {
  const { socket } = res.req;
  res.shouldKeepAlive = true;
  void Promise.allSettled([finished(res.req), finished(res)]).then(() => socket.destroySoon());
}

async function listen(app: Express, { host, port }: ServerOptions): Promise<Server> {
  // A whole class connects in one second, and an upload of 256 MiB may take long on a school's network.
  const server = createServer(
    { requestTimeout: 30 * MINUTE, headersTimeout: 30 * SECOND, keepAliveTimeout: 30 * SECOND },
    (req, res) => {
      if (req.method === 'POST' && !res.shouldKeepAlive) closeOnlyAfterBody(res);
      app(req, res.on('timeout', dropIfStalled));
    },
  ).setTimeout(LIMITS.stallSeconds * SECOND);
  try {
    await once(server.listen({ host, port, backlog: 2048 }), 'listening');
    return server;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Refusal(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${host}:${port} (${code}).`,
    );
  }
}

async function drain(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  // A connection that is busy now stays open after its answer, unless it is closed when it falls idle.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), SHUTDOWN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const undo: (() => unknown)[] = [claimFolder(options.data)];
  async function close(): Promise<void> {
    for (const step of undo.splice(0).reverse()) await step();
  }
  try {
    const store = openStore(options.data, options.clock);
    undo.push(store.db.close);
    const judge: Judge = {
      ...store,
      pool: createPool({ ...options.pool, dataDir: options.data }),
      rateLimits: options.rateLimits,
    };
    undo.push(judge.pool.close);
    rmSync(scratchDir(options.data), { recursive: true, force: true });
    ensureSecret(judge);
    dropUnusedPrograms(judge);
    await installBuiltInProblems(judge);
    undo.push(keepRetrying(judge), keepPreparingInputs(judge));
    const app = createApp(judge, options.trustProxy);
    const server = await listen(app, options);
    undo.push(() => drain(server));
    const secret = newSetupSecret(judge);
    const host = options.host.includes(':') ? `[${options.host}]` : options.host;
    return {
      judge,
      app,
      url: `http://${host}:${(server.address() as AddressInfo).port}`,
      setupPath: secret && `/setup/${secret}`,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

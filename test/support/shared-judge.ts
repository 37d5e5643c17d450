import { afterAll } from 'vitest';
import type { ServerOptions } from '../../server/web/server.js';
import { type Person, startJudge, type TestJudge } from './judge.js';

/** One judge for all the tests of a file. */
export async function sharedJudge(options?: Partial<ServerOptions>): Promise<TestJudge> {
  const site = await startJudge(options);
  afterAll(() => site.close());
  return site;
}

/** The same, with an admin and two users. */
export async function sharedClass(
  options?: Partial<ServerOptions>,
): Promise<{ site: TestJudge; admin: Person; ada: Person; bob: Person }> {
  const site = await sharedJudge(options);
  return { site, admin: await site.admin(), ada: await site.user('ada'), bob: await site.user('bob') };
}

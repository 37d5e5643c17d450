// All that an upgrade must leave as it is, read through pages and calls that every release has.
import { createHash } from 'node:crypto';
import type { Client } from './client.js';

export async function snapshotOf(admin: Client, visitor: Client, students: Client[]): Promise<Record<string, unknown>> {
  const seen: Record<string, unknown> = {};
  const { rounds } = (await admin.get('/api/v1/rounds')).json;
  seen.rounds = rounds;
  for (const place of ['', ...rounds.map(({ id }: { id: number }) => `/rounds/${id}`)]) {
    for (const [who, viewer] of Object.entries({ admin, visitor }))
      seen[`${place} board for ${who}`] = (await viewer.get(`/api/v1${place}/leaderboard`)).json.rows ?? null;
    for (const shape of place ? ['plain', 'canvas'] : [])
      seen[`${place} ${shape}`] = (await admin.get(`/admin${place}/grades.csv?shape=${shape}`)).text.split('\r\n');
    for (const { slug } of (await admin.get(`/api/v1${place}/problems`)).json.problems)
      seen[`${place} ${slug}`] = (await admin.get(`/api/v1${place}/problems/${slug}`)).json.testcases;
  }
  for (let id = 1; ; id++) {
    const { status, json } = await admin.get(`/api/v1/submissions/${id}`);
    if (status !== 200) break;
    const verdicts = json.results.map(({ testcase, verdict }: Record<string, string>) => `${testcase} ${verdict}`);
    seen[`submission ${id}`] = [json.round, json.problem, json.arrivedAt, json.counted, ...verdicts].join(' ');
  }
  for (const [index, student] of students.entries()) {
    for (const place of ['', '/rounds/1']) {
      const { bytes } = await student.get(`/api/v1${place}/problems/monocycle/testcases/corners/input`);
      seen[`${place} input of student ${index}`] = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
    }
  }
  return seen;
}

import { beforeAll, expect, it } from 'vitest';
import { z } from 'zod';
import { tutorNamed } from '../../../../solvers/registry.js';
import { problemPackage } from '../../../browser/materials.js';
import { enrol } from '../../../support/classroom.js';
import type { Answer, Client } from '../../../support/client.js';
import { createRound } from '../../../support/judge.js';
import { sharedClass } from '../../../support/shared-judge.js';

const { site, admin, ada } = await sharedClass();

let document: Answer['json'];

beforeAll(async () => {
  await enrol(admin, 'Monday', ada);
  await createRound(admin, site.now, { course: 1, scoring: 'icpc', closePractice: '' });
  document = (await site.visitor().get('/api/v1/openapi.json')).json;
});

/** With no further fields allowed, so that one that the document lacks is found. */
function closed(schema: object): z.ZodType {
  const close = (_: string, part: { type?: string }) =>
    part.type === 'object' ? { additionalProperties: false, ...part } : part;
  return z.fromJSONSchema(JSON.parse(JSON.stringify(schema), close));
}

function expectDocumented(operation: Answer['json'], answer: Answer): void {
  const response = answer.status >= 400 ? document.components.responses.refusal : operation.responses[answer.status];
  const { schema } = response.content[answer.headers.get('content-type')!.split(';')[0]!];
  if (schema) expect(closed(schema).safeParse(answer.json).error).toBeUndefined();
}

async function call(client: Client, method: string, template: string, query = ''): Promise<Answer> {
  const values: Record<string, string> = { roundId: '1', slug: 'monocycle', name: 'large', id: '1' };
  const path = `/api/v1${template.replace(/\{(\w+)\}/g, (_, name) => values[name]!)}${query}`;
  if (method === 'get') return client.get(path);
  if (/(courses|rounds)$/.test(path)) return client.postJson(path, { title: 'New', problems: ['abbott'] });
  if (path.endsWith('/problems')) return client.upload(path, { files: [['double.zip', await problemPackage()]] });
  if (path.endsWith('/roster')) return client.upload(path, { roster: [['class.csv', 'username\nnew\nTotal']] });
  if (path.includes('/testcases')) return client.upload(path, { files: [['new.in', '1 2\r\nST']] });
  const problem = path.slice('/api/v1'.length, -'/submissions'.length);
  const mistaken = tutorNamed('monocycle').mistakenOutput('free-turns', await ada.input(problem, 'sample'));
  const outputs = { 'sample.out': mistaken, 'main.c': '' };
  for (const name of ['corners', 'large'])
    Object.assign(outputs, { [`${name}.out`]: await ada.rightOutput(problem, name) });
  return client.upload(path, { outputs: Object.entries(outputs) });
}

it('describes the status, type and every field of what each call really answers, and who may call it', async () => {
  const testcases = '/problems/{slug}/testcases';
  expectDocumented(document.paths[testcases].post, await call(admin, 'post', testcases, '?dryRun=true'));
  const operations = Object.entries<object>(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  expect(operations).toHaveLength(24);
  for (const { path, method, operation } of operations) {
    const answer = await call(/admins only/.test(operation.summary) ? admin : ada, method, path);
    expect(answer.status, `${method} ${path}`).toBeLessThan(300);
    expectDocumented(operation, answer);
    const visitors = await call(site.visitor(), method, path);
    expectDocumented(operation, visitors);
    if (operation.security.length === 1) expect(visitors.status).toBe(401);
  }
});

it('gives the fields and limits that requests are checked with, and lets answers gain fields', () => {
  const { parameters, requestBody } = document.paths['/problems/{slug}/testcases'].post;
  expect(parameters).toMatchObject([
    { name: 'slug', in: 'path' },
    { name: 'dryRun', in: 'query' },
  ]);
  const { properties, required } = requestBody.content['multipart/form-data'].schema;
  expect(properties).toMatchObject({ files: { type: 'array' }, points: { default: 10, minimum: 0, maximum: 100_000 } });
  expect(required).toBeUndefined();
  expect(JSON.stringify(document)).not.toContain('"additionalProperties":false');
});

it('answers an unknown call with a problem that points to the document', async () => {
  const { status, json } = await ada.get('/api/v1/nothing');
  expect([status, json.detail]).toEqual([404, expect.stringContaining('openapi.json')]);
});

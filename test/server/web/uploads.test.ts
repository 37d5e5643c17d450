import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { LIMITS } from '../../../server/limits.js';
import { sharedJudge } from '../../support/shared-judge.js';

const SUBMIT = '/api/v1/problems/abbott/submissions';
const PART = '--cut\r\nContent-Disposition: form-data; name="outputs"; filename="small.out"\r\n\r\noutput';
const site = await sharedJudge();
const ada = await site.user('ada');

it.each([
  ['no boundary', '', `${PART}\r\n--cut--\r\n`],
  ['an empty boundary', '; boundary=""', `${PART}\r\n--cut--\r\n`],
  ['an overlong boundary', `; boundary=${'x'.repeat(300)}`, `${PART}\r\n--cut--\r\n`],
  ['another boundary', '; boundary=other', `${PART}\r\n--cut--\r\n`],
  ['a file that is cut short', '; boundary=cut', PART],
  ['a header that is cut short', '; boundary=cut', PART.slice(0, 30)],
  ['no body', '; boundary=cut', ''],
])('refuses a form with %s', async (_what, parameters, body) => {
  const headers = { 'content-type': `multipart/form-data${parameters}` };
  expect((await ada.send(SUBMIT, { method: 'POST', headers, body })).status).toBe(400);
  expect(site.judge.db.all('SELECT * FROM submissions')).toEqual([]);
});

it('names the right field for files that come in another', async () => {
  const { json } = await ada.upload(SUBMIT, { file: [['small.out', 'output']] });
  expect(json).toMatchObject({ status: 400, detail: expect.stringContaining('"outputs"') });
});

it('names the limit of a text field, in either kind of form', async () => {
  const long = 'x'.repeat(LIMITS.textBytes + 1);
  for (const answer of [await ada.upload(SUBMIT, {}, { nonce: long }), await ada.post('/login', { username: long })])
    expect(answer).toMatchObject({ status: 413, text: expect.stringContaining('1 MiB') });
});

it('marks the file field when a zip cannot be unpacked', async () => {
  const page = await ada.upload('/problems/abbott/submissions', { outputs: [['all.zip', 'plain text']] });
  expect(/<input[^>]*name="outputs"[^>]*>/.exec(page.text)[0]).toContain('aria-invalid');
});

it('tells a client why it is refused, even one that reads only after sending and wants the connection closed', async () => {
  const socket = connect(Number(new URL(site.server.url).port), '127.0.0.1');
  const head = `POST ${SUBMIT} HTTP/1.1\r\nHost: judge\r\nConnection: close\r\nContent-Length: ${LIMITS.fileBytes}\r\n\r\n`;
  await promisify(socket.write).call(socket, head + 'x'.repeat(LIMITS.fileBytes));
  expect(await text(socket)).toMatch(/^HTTP\/1.1 401 .*Send an API token/s);
});

// The size limits, against a real process whose memory is capped at 1 GiB. Slow, so it runs when OUTJUDGE_HEAVY is set.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { MINUTE } from '../../server/judge.js';
import { LIMITS, MIB } from '../../server/limits.js';
import { scratchDir } from '../../server/storage/data-folder.js';
import { zipOf } from '../server/files/samples.js';
import type { Answer, File } from '../support/client.js';
import { serveFolder, setupPathOf, signUp } from '../support/command.js';
import { type Person, temporaryFolder } from '../support/judge.js';
import type { Served } from '../support/process.js';

const CAP = 1024 * MIB;
const { fileBytes, requestBytes, requestFiles } = LIMITS;
const SUBMIT = '/api/v1/problems/abbott/submissions';
const ADD = '/api/v1/problems/monocycle/testcases';
const MULTIPART = { 'content-type': 'multipart/form-data; boundary=cut' };

describe.runIf(process.env.OUTJUDGE_HEAVY)('within 1 GiB of memory', { timeout: 10 * MINUTE }, () => {
  let data: string;
  let served: Served;
  let [teacher, ada, bystander]: Person[] = [];
  const proc = (name: string) => `/proc/${served.child.pid}/${name}`;

  beforeAll(async () => {
    data = temporaryFolder();
    // Two threads are what the judge chooses in a container of this size. The peak is checked after each test, since
    // `prlimit` would also count the 512 MiB that each thread of Node reserves for code and hardly touches.
    served = await serveFolder(data, ['env', 'OUTJUDGE_THREADS=2']);
    teacher = await signUp(() => served.url, 'teacher', setupPathOf(served));
    [ada, bystander] = [await signUp(() => served.url, 'ada'), await signUp(() => served.url, 'bystander')];
  });
  afterAll(async () => {
    await served.stop('SIGKILL');
    rmSync(data, { recursive: true });
  });

  const RESET_PEAK = '5';
  beforeEach(() => writeFileSync(proc('clear_refs'), RESET_PEAK));
  afterEach(async ({ task }) => {
    await expectOthersServed();
    const peak = 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(proc('status'), 'utf8'))[1]);
    console.log(`${Math.round(peak / MIB)} MiB at most: ${task.name}`);
    expect(peak).toBeLessThan(CAP);
  });

  async function expectOthersServed(): Promise<void> {
    expect((await bystander.solve('abbott', 'small')).json.results).toMatchObject([{ verdict: 'accepted' }]);
  }

  function expectOver({ status, text }: Pick<Answer, 'status' | 'text'>, limit: string): void {
    expect({ status, named: text.includes(limit) }, text.slice(0, 300)).toEqual({ status: 413, named: true });
  }

  const verdictOf = ({ json }: Answer) => json.results?.[0].verdict ?? json;
  const rightOutputOf = async (bytes: number) => (await ada.rightOutput('abbott', 'small')).padEnd(bytes);

  function open(method: string, path: string, headers: object = {}) {
    const cookie = `outjudge_session=${ada.cookies.get('outjudge_session')}`;
    return request(served.url + path, {
      method,
      agent: false,
      headers: { cookie, authorization: `Bearer ${ada.token}`, connection: 'keep-alive', ...headers },
    });
  }

  it('takes an output of 32 MiB, uploaded or pasted, and not a byte more', async () => {
    const output = await rightOutputOf(fileBytes);
    const paste = (output: string) => {
      const body = `--cut\r\nContent-Disposition: form-data; name="output"\r\n\r\n${output}\r\n--cut\r\nContent-Disposition: form-data; name="testcase"\r\n\r\nsmall\r\n--cut--\r\n`;
      return ada.send('/problems/abbott/submissions', { method: 'POST', headers: MULTIPART, body });
    };
    expect(verdictOf(await ada.submit('abbott', { small: output }))).toBe('accepted');
    expect((await paste(output)).status).toBe(303);
    expectOver(await ada.submit('abbott', { small: `${output} ` }), '32 MiB');
    expectOver(await paste(`${output} `), '32 MiB');
  });

  it.each([
    ['32 MiB on one line', 'x'],
    ['16 million one-letter words', 'x '],
    ['32 million line ends after a word', '\n'],
  ])('judges and explains %s', async (_what, unit) => {
    for (const problem of ['abbott', 'monocycle']) {
      const answer = await ada.submit(problem, { small: Buffer.alloc(fileBytes, unit).fill('x', 0, 1) });
      expect(verdictOf(answer)).toBe('wrong-answer');
      const page = await ada.get(`/submissions/${answer.json.id}`);
      expect([page.status, page.bytes.length < MIB]).toEqual([200, true]);
    }
  });

  it('takes an input of 32 MiB, and not a byte more', async () => {
    const grid = `25 25\nS${'.'.repeat(24)}\n${`${'.'.repeat(25)}\n`.repeat(23)}${'.'.repeat(24)}T\n`;
    const input = `${grid.repeat(Math.floor(fileBytes / grid.length) - 1)}0 0\n`.padEnd(fileBytes, '\n');
    expectOver(await teacher.upload(ADD, { files: [['full.in', `${input}\n`]] }), '32 MiB');
    expect((await teacher.upload(ADD, { files: [['full.in', input]] })).status).toBe(201);
  });

  it('takes a testcase only while its expected output fits in 32 MiB as UTF-16 with CRLF', async () => {
    const BYTE_ORDER_MARK = 2;
    let [cases, bytes] = [0, BYTE_ORDER_MARK];
    while (bytes <= fileBytes)
      bytes += 2 * `${cases++ ? '\r\n' : ''}Case #${cases}\r\ndestination not reachable\r\n`.length;
    const add = (count: number) => teacher.upload(ADD, { files: [['many.in', `${'1 3\nS#T\n'.repeat(count)}0 0\n`]] });
    expect((await add(cases)).json.detail).toContain('32 MiB');
    expect((await add(cases - 1)).status).toBe(201);
  });

  it('takes 1,000 files, loose or zipped, and not one more', async () => {
    const right: File = ['small.out', await ada.rightOutput('abbott', 'small')];
    const files = (count: number) => [
      right,
      ...Array.from({ length: count - 1 }, (_, index): File => [`${index}.py`, 'pass']),
    ];
    const zipped = async (count: number): Promise<File[]> => [
      ['all.zip', await zipOf(Object.fromEntries(files(count)))],
    ];
    for (const make of [files, zipped]) {
      expect(verdictOf(await ada.upload(SUBMIT, { outputs: await make(requestFiles) }))).toBe('accepted');
      expectOver(await ada.upload(SUBMIT, { outputs: await make(requestFiles + 1) }), '1000 files');
    }
  });

  it('takes a request of 256 MiB, and not a byte more, whether or not it states its length', async () => {
    const head = (name: string) =>
      `\r\n--cut\r\nContent-Disposition: form-data; name="outputs"; filename="${name}"\r\n\r\n`;
    const [first, last] = [head('small.out') + (await ada.rightOutput('abbott', 'small')), '\r\n--cut--\r\n'];
    const filler = Buffer.alloc(fileBytes, 'x');
    async function send(bytes: number, headers = {}) {
      const parts = [first, ...Array.from({ length: 8 }, (_, index) => [head(`${index}.py`), filler]).flat(), last];
      const excess = parts.reduce((sum, part) => sum + part.length, 0) - bytes;
      const sending = open('POST', SUBMIT, { ...MULTIPART, ...headers });
      Readable.from(parts.with(-2, filler.subarray(excess))).pipe(sending);
      const [response] = await once(sending, 'response');
      const answer = { status: response.statusCode, text: await text(response) };
      sending.destroy();
      return answer;
    }
    expect((await send(requestBytes, { 'content-length': requestBytes })).status).toBe(201);
    expectOver(await send(requestBytes + 1), '256 MiB');
    expectOver(await send(requestBytes + 1, { 'content-length': requestBytes + 1 }), '256 MiB');
  });

  it('takes a zip that unpacks to 256 MiB, and not a byte more', async () => {
    const full = Buffer.from(await rightOutputOf(fileBytes));
    const names = ['small.out', ...Array.from({ length: 7 }, (_, index) => `${index}.py`)];
    const zip: File = ['all.zip', await zipOf(Object.fromEntries(names.map((name) => [name, full])))];
    expect(verdictOf(await ada.upload(SUBMIT, { outputs: [zip] }))).toBe('accepted');
    expectOver(await ada.upload(SUBMIT, { outputs: [zip, ['more.zip', await zipOf({ 'more.py': 'x' })]] }), '256 MiB');
  });

  it('stores eight testcases of 31 MiB from one request', async () => {
    const input = (size: number) => {
      const grid = `25 ${size}\n${`${'#'.repeat(size)}\n`.repeat(24)}${'ST'.padEnd(size, '#')}\n`;
      return `${grid.repeat((31 * MIB) / grid.length)}0 0\n`;
    };
    const files = Array.from({ length: 8 }, (_, index): File => [`big${index}.in`, input(25 - index)]);
    expect((await teacher.upload(ADD, { files })).json.testcases).toHaveLength(8);
  });

  it('judges twenty uploads of 32 MiB at once, and serves others meanwhile', async () => {
    const output = Buffer.alloc(fileBytes, 'x');
    const uploads = Array.from({ length: 20 }, () => ada.submit('abbott', { small: output }));
    await Promise.race(uploads);
    await expectOthersServed();
    expect((await Promise.all(uploads)).map(verdictOf)).toEqual(Array(20).fill('wrong-answer'));
  });

  it('drops clients that stall in an upload, a form or a download, and serves others meanwhile', async () => {
    const { json } = await ada.submit('abbott', { small: randomBytes((fileBytes / 4) * 3).toString('base64') });
    const [download] = /\/submissions\/\d+\/outputs\/\d+/.exec((await ada.get(`/submissions/${json.id}`)).text);
    const downloads: IncomingMessage[] = [];
    for (let count = 0; count < 50; count++)
      downloads.push((await once(open('GET', download, { 'accept-encoding': 'gzip' }).end(), 'response'))[0]);

    const upload = open('POST', SUBMIT, MULTIPART);
    upload.write(
      `--cut\r\nContent-Disposition: form-data; name="outputs"; filename="small.out"\r\n\r\n${'x'.repeat(2 * MIB)}`,
    );
    const form = open('POST', '/login', { 'content-type': 'application/x-www-form-urlencoded' });
    form.write('username=a');
    const dropped = Promise.all([once(upload, 'error'), once(form, 'error')]);
    await expectOthersServed();
    await dropped;
    await expect.poll(() => readdirSync(scratchDir(data)), { timeout: MINUTE }).toEqual([]);
    const descriptors = () => readdirSync(proc('fd')).length;
    await expect.poll(descriptors, { timeout: 3 * MINUTE }).toBeLessThan(downloads.length);
    await expect(text(downloads[0])).rejects.toThrow('aborted');
  });
});

import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeZip } from '../../../server/files/zip.js';
import { originalsIndex } from '../../../server/judging/resemblance.js';
import { addQuiz, setRound, unzipped, worked } from '../../support/classroom.js';
import type { File } from '../../support/client.js';
import { type Person, START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge();
const teacher = await site.admin();
const [ada, bob, cyd, dan] = await Promise.all(['ada', 'bob', 'cyd', 'dan'].map(site.user));
await addQuiz(teacher, 'one', { a: 1 });

const zipOf = (files: File[]) =>
  buffer(writeZip(files.map(([name, content]) => ({ name, open: () => Readable.from([Buffer.from(content)]) }))));

async function round(problem: string) {
  const { url } = await setRound(site, teacher, { problems: problem });
  site.now = START;
  const path = `${url}/problems/${problem}`;
  const send = (person: Person, source: File[]) =>
    person.upload(`/api/v1${path}/submissions`, { outputs: [['a.out', 'a right']], source });
  return { url, path, send, report: async () => wordsOn(await teacher.get(`/admin${url}/copies`)) };
}

test('a source may be several files or a zip, from which what is not source is left out', async () => {
  const { send, url } = await round('one');
  const project = await zipOf([
    ['hw/main.py', 'import maze'],
    ['hw/lib/my maze.py', 'pass'],
    ['hw/.idea/workspace.xml', '<project/>'],
    ['hw/a.out', '\x7fELF\0\0\0\0\x01\0\0\0'],
  ]);
  const { id, skipped } = (
    await worked(
      send(ada, [
        ['hw.zip', project],
        ['../notes.txt', 'hello'],
      ]),
    )
  ).json;
  expect(skipped).toMatchObject([{ name: 'hw/a.out' }]);
  const files = { 'hw/main.py': 'import maze', 'hw/lib/my_maze.py': 'pass', 'notes.txt': 'hello' };
  expect(await unzipped(await ada.get(`/submissions/${id}/source`))).toEqual(files);
  expect(await unzipped(await teacher.get(`/admin${url}/sources.zip`))).toHaveProperty([`ada/one/${id}/hw/main.py`]);
});

test.each<[string, File[]]>([
  [
    'Two source files are named a.c',
    [
      ['a.c', 'x'],
      ['a.c', 'y'],
    ],
  ],
  ['100 files for a source', Array.from({ length: 101 }, (_, index) => [`${index}.c`, 'x'])],
  [
    'b.c is over the limit of 1 MiB',
    [
      ['a.c', 'x'.repeat(600_000)],
      ['b.c', 'y'.repeat(600_000)],
    ],
  ],
])('a source is refused with "%s"', async (cause, files) => {
  expect((await (await round('one')).send(ada, files)).text).toContain(cause);
});

test('sources are the same when only white space, encoding and file names differ', async () => {
  const { send, report } = await round('one');
  await worked(
    send(bob, [
      ['a.c', 'int main() {\n  return 0;\n}'],
      ['b.h', '// é'],
    ]),
  );
  await worked(
    send(ada, [
      ['z.c', Buffer.from('\uFEFFint main(){\r\n\treturn 0;}\r\n', 'utf16le')],
      ['c.h', '//é'],
    ]),
  );
  for (const _twice of [1, 2])
    await worked(
      send(cyd, [
        ['a.c', 'int main() { return 1; }'],
        ['b.h', '// é'],
      ]),
    );
  expect(await report()).toMatch(/earliest first\. bob, ada one Another/);
});

test.each(['monocycle', 'abbott'])(
  'a copied %s output is found with one answer changed or its end cut',
  async (slug) => {
    const { path, report } = await round(slug);
    const [right, own] = [await ada.rightOutput(path, 'large'), await dan.rightOutput(path, 'large')];
    const changed = (output: string) =>
      output.replace(/minimum time = \d+|\(\d,\d\)(?= )/, (found) =>
        found.replace(/\d/, (digit) => `${(+digit % 8) + 1}`).replace('= ', '= 1'),
      );
    await worked(bob.submit(path, { large: changed(right) }));
    await worked(cyd.submit(path, { large: right.trimEnd().replace(/\n.*$/, '') }));
    await worked(dan.submit(path, { large: changed(own) }));
    const words = await report();
    for (const name of ['bob', 'cyd'])
      expect(words).toMatch(new RegExp(`${name} large (Nearly r|R)ight for the input of ada`));
    expect(words).not.toContain('dan');
  },
);

test('honest wrong outputs point to nobody, however little their answers vary', async () => {
  const answers = (yesWeight: number) =>
    fc.array(
      fc.oneof({ arbitrary: fc.constant('yes'), weight: yesWeight }, { arbitrary: fc.constant('no'), weight: 1 }),
      { minLength: 200, maxLength: 200 },
    );
  for (const yesWeight of [1, 5, 50, 500]) {
    const outputs = (await fc.sample(answers(yesWeight), { seed: yesWeight, numRuns: 60 })).map((words) =>
      words.join('\n'),
    );
    const originals = originalsIndex();
    for (const [owner, text] of outputs.entries()) originals.add(`${owner}`, text);
    const wrong = (text: string) => [text.replaceAll('no', 'yes'), text.slice(0, 300), text.replace('yes', 'no')];
    expect(
      outputs.flatMap((text, sender) => wrong(text).flatMap((sent) => originals.ownerOf(sent, `${sender}`) ?? [])),
    ).toEqual([]);
  }
});

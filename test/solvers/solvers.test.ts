import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decode } from '../../solvers/decode.js';
import { seededRandom } from '../../solvers/random.js';
import { solverNamed } from '../../solvers/registry.js';
import { assertCheckerInvariants, assertReaderInvariants, ROUNDS } from '../fuzz/solver-invariants.js';
import * as abbott from './abbott/programs.js';
import { attemptOf } from './attempts.js';
import * as monocycle from './monocycle/programs.js';

const corpus = process.env.OUTJUDGE_CASES;
const SAVED_AS: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'UTF-16': (text) => decode(Buffer.from(`\ufeff${text}`, 'utf16le')),
  indentation: (text) => text.replace(/^/gm, ' \t'),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'doubled and no-break spaces': (text) => text.replaceAll(' ', '\u00a0 '),
  tabs: (text) => text.replaceAll(' ', '\t'),
  'blank lines': (text) => `\n${text.replaceAll('\n', '\n\n')}`,
  'no final newline': (text) => text.trimEnd(),
};

it('solves Monocycle grids whose corridors run north and south, which the solver rotates', () => {
  const random = seededRandom('upright');
  const grids = Array.from({ length: 40 }, () => {
    const [rows, columns] = [random.between(15, 25), random.between(7, 25)];
    const cells: string[] = Array.from({ length: rows * columns }, (_, at) =>
      (at % columns) % 2 && random.chance(0.9) ? '#' : '.',
    );
    const [start, target] = random.shuffle([...cells.keys()]);
    const text = cells.with(start!, 'S').with(target!, 'T').join('');
    return `${rows} ${columns}\n${text.replace(new RegExp(`.{${columns}}`, 'g'), '$&\n')}`;
  });
  const input = `${grids.join('')}0 0\n`;
  expect(solverNamed('monocycle').solve(input)).toBe(monocycle.run(input));
});

it('knows no solver by an inherited name', () => {
  expect(() => solverNamed('constructor')).toThrow('no solver named');
});

describe.each([
  ['abbott', abbott, 'monocycle'],
  ['monocycle', monocycle, 'abbott'],
])('%s', (name, naive, otherName) => {
  const solver = solverNamed(name);
  const tutor = solver.tutor!;
  const input = tutor.generate('plain', { cases: 30, minSize: 2, maxSize: 9, style: 'random' });
  const expected = solver.solve(input);

  it.each([
    { cases: 1500, minSize: 2, maxSize: 7, style: 'corners' as const },
    { cases: 1000, minSize: 2, maxSize: 7, style: 'random' as const },
    { cases: 100, minSize: 8, maxSize: tutor.sizes.max, style: 'corners' as const },
    { cases: 45, minSize: tutor.sizes.max, maxSize: tutor.sizes.max, style: 'random' as const },
  ])('prints what a naive search prints for $cases $style cases', (recipe) => {
    const generated = tutor.generate('twin', recipe);
    expect(solver.solve(generated)).toBe(naive.run(generated));
  });

  it.skipIf(!corpus)('solves and accepts the corpus', () => {
    const folder = join(corpus!, name);
    const files = readdirSync(folder).filter((file) => file.endsWith('.in'));
    expect(files).not.toEqual([]);
    for (const file of files) {
      const [text, answer] = [file, file.replace(/in$/, 'ans')].map((one) => decode(readFileSync(join(folder, one))));
      expect(solver.solve(text!), file).toBe(answer);
      expect(solver.check(attemptOf(solver, text!, answer!.toUpperCase())).verdict, file).toBe('accepted');
      assertReaderInvariants(solver, text!);
    }
  });

  it.each(Object.entries(SAVED_AS))('takes an input and an output saved with %s as clean ones', (_, save) => {
    expect(solver.tidy(save(input))).toMatchObject({ input, cases: 30 });
    expect(solver.solve(save(input))).toBe(expected);
    expect(solver.check(attemptOf(solver, input, save(expected))).verdict).toBe('accepted');
    expect(solver.fingerprint(save(expected))).toBe(solver.fingerprint(expected));
  });

  it('notes a missing terminator and text after it', () => {
    const unterminated = input.replace(/.*\n$/, '');
    expect(solver.tidy(unterminated)).toMatchObject({ input, notes: [expect.stringContaining('was missing')] });
    expect(solver.tidy(`${input}Figure 1\n`)).toMatchObject({ input, notes: [expect.stringContaining('Text after')] });
  });

  it("refuses an empty file, a title line and the other problem's input", () => {
    const other = solverNamed(otherName).tutor!.mistakes[0]!.example;
    expect(() => solver.tidy(' \n')).toThrow(/^line 1: found the end of the file, but wanted at least one/);
    for (const text of [`Sample input\n${input}`, other]) expect(() => solver.tidy(text)).toThrow(/^line [12]: found/);
  });

  it('gives a result or an error with a line for any bytes', async () => {
    const property = fc.property(fc.uint8Array({ maxLength: 200 }), (bytes) => {
      assertReaderInvariants(solver, decode(bytes));
      assertCheckerInvariants(solver, tutor.mistakes[0]!.example, decode(bytes));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it.each(Object.entries(ROUNDS))('keeps the invariants of its %s on damaged files', (part, round) => {
    const random = seededRandom(part);
    for (let count = 0; count < 30; count++) round(solver, random);
  });

  it('lets line ends, trailing spaces and the final newline pass even when strict', () => {
    const output = expected.replaceAll('\n', ' \r\n').trimEnd();
    expect(solver.check(attemptOf(solver, input, output, true))).toEqual({ verdict: 'accepted' });
  });

  it.each([
    ['a blank line at the start', `\n${expected}`, /no blank line before/],
    ['a blank line at the end', `${expected}\n`, /no blank line after the last/],
    ['everything on one line', expected.replaceAll('\n', ' '), /should start a new line/],
    ['upper case', expected.toUpperCase(), /should be written/],
    ['indentation', ` ${expected}`, /no space before/],
  ])('notes %s, and calls it a presentation error when strict', (_, output, pattern) => {
    const message = expect.stringMatching(pattern);
    expect(solver.check(attemptOf(solver, input, output))).toEqual({ verdict: 'accepted', layoutNote: message });
    expect(solver.check(attemptOf(solver, input, output, true))).toMatchObject({
      verdict: 'presentation-error',
      message,
    });
  });

  it.each([
    ['nothing', '', { reason: 'ends-early', case: 1, line: 1 }],
    ['a debug line', `read 30 cases\n${expected}`, { reason: 'extra-text', case: 1, line: 1 }],
    ['a prompt at the end', `${expected}C:\\>`, { reason: 'extra-text', line: expected.split('\n').length }],
  ])('finds %s wrong', (_, output, wrong) => {
    expect(solver.check(attemptOf(solver, input, output))).toMatchObject({ verdict: 'wrong-answer', ...wrong });
  });

  it.each(['x', 'x ', '\n'])('keeps its verdict short for 32 MiB of %j', (piece) => {
    const attempt = attemptOf(solver, input, piece.repeat(2 ** 25 / piece.length));
    const result = solver.check(attempt);
    expect(result).toMatchObject({ verdict: 'wrong-answer', case: 1 });
    expect(JSON.stringify(result).length).toBeLessThan(5000);
  });

  it('fingerprints all right outputs alike, other inputs otherwise, and no output without a solved case', () => {
    const fingerprint = solver.fingerprint(expected);
    expect(fingerprint).toBeDefined();
    expect(solver.fingerprint(naive.run(input, '', naive.ORDERS[1]).toUpperCase())).toBe(fingerprint);
    const other = tutor.generate('other', { cases: 30, minSize: 2, maxSize: 9, style: 'random' });
    expect(solver.fingerprint(solver.solve(other))).not.toBe(fingerprint);
    expect(solver.fingerprint('No Solution Possible\ndestination not reachable\n')).toBeUndefined();
  });
});

// Takes testcase files in, for the admin's form and the API alike.
import type { Request } from 'express';
import { z } from 'zod';
import { decode } from '../../solvers/decode.js';
import { type Upload, uploadOf } from '../files/upload.js';
import type { Judge } from '../judge.js';
import { Refusal } from '../refusal.js';
import { type Draft, draftUpload } from '../testcases/drafts.js';
import { DEFAULT_POINTS } from '../testcases/prepare.js';
import { checkDraft } from '../workflows/testcases.js';
import { checkbox, choice, optionalText, parse } from './fields.js';
import { problemFor } from './request.js';
import { type Received, withUploads } from './uploads.js';

export const TESTCASE_UPLOADS = { files: ['files'], pasted: ['input', 'answer'] };

const POINTS_FAULT = 'Points must be a number from 0 to 100000.';
export const POINTS = z.coerce.number(POINTS_FAULT).min(0, POINTS_FAULT).max(100_000, POINTS_FAULT);
export const USE = choice('The use', ['practice', 'sample', 'rounds']);

export const TESTCASE_FIELDS = z.object({
  variants: checkbox.describe(
    'Set it to make all the inputs variants of one testcase, of which each user is dealt one',
  ),
  name: optionalText('The name', 200).describe("For a single testcase, in place of its file's name"),
  points: POINTS.default(DEFAULT_POINTS).describe('For each testcase'),
  use: USE.default('practice').describe('Graded in practice, a sample, or kept for rounds'),
});

/** A browser sends a text area with CRLF, which the preview should not report as something that it tidied. */
async function pastedFile(form: Received, field: string, name: string): Promise<Upload | undefined> {
  const pasted = await form.pasted(field, name);
  return pasted && uploadOf(name, Buffer.from(decode(await pasted.read()).replaceAll('\r\n', '\n')));
}

export async function testcaseFiles(form: Received): Promise<Upload[]> {
  const pasted = [await pastedFile(form, 'input', 'pasted.in'), await pastedFile(form, 'answer', 'pasted.ans')];
  const uploads = [...(await form.unpacked('files')), ...pasted.filter((upload) => upload !== undefined)];
  if (uploads.length === 0)
    throw new Refusal('The form was empty. Choose input files, or paste an input.', { field: 'files' });
  return uploads;
}

export function receiveTestcases(judge: Judge, req: Request): Promise<Draft> {
  const problem = problemFor(judge, req);
  return withUploads(judge, req, TESTCASE_UPLOADS, async (form) => {
    const uploads = await testcaseFiles(form);
    const { name, ...options } = parse(TESTCASE_FIELDS, req.body);
    return checkDraft(judge, problem, await draftUpload(judge, problem, uploads, { ...options, name: name.trim() }));
  });
}

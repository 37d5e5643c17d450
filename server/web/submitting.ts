// Takes a submission in, for the form and the API alike.
import type { Request } from 'express';
import { z } from 'zod';
import { type Judge, perJudge } from '../judge.js';
import { LIMITS } from '../limits.js';
import { submit } from '../workflows/submit.js';
import { optionalText, parse } from './fields.js';
import { perMinute } from './guards.js';
import { sheetFor, userOf } from './request.js';
import { withUploads } from './uploads.js';

export const SUBMISSION_FIELDS = z.object({
  testcase: optionalText('The testcase', 200).describe('The testcase that a single file is for, whatever its name'),
  nonce: optionalText('The nonce', 200).describe('Requests with the same nonce and the same files make one submission'),
});

/** Both requests of a double click reach `submit`, which keeps the earlier arrival time whichever is stored first. */
const UPLOADS = { files: ['outputs', 'source'], pasted: ['output'], takesRepeats: true };
const limitOf = perJudge((judge: Judge) => perMinute(judge, LIMITS.submissionsPerMinute, 'submissions'));

export function receiveSubmission(judge: Judge, req: Request): Promise<number> {
  const user = userOf(req);
  sheetFor(judge, req);
  return withUploads(judge, req, UPLOADS, async (form) => {
    const pasted = await form.pasted('output', 'The pasted output');
    limitOf(judge)(req);
    const delivery = {
      ...parse(SUBMISSION_FIELDS, req.body),
      pasted,
      files: await form.unpacked('outputs'),
      source: await form.unpacked('source'),
    };
    // Opened again, since a large upload takes long enough for an admin to change something.
    return submit(judge, user, sheetFor(judge, req), { ...delivery, arrivedAt: form.arrivedAt });
  });
}

import type { Request, Response } from 'express';
import { z } from 'zod';
import { Refusal } from '../../refusal.js';
import { parse } from '../fields.js';

export const DRY_RUN = z.object({
  dryRun: z
    .stringbool('"dryRun" must be true or false.')
    .default(false)
    .describe('Only show what would be stored, with status 200'),
});

/** Also sets the status. A preview that is asked for in the wrong way must not store anything, so it is refused. */
export function isDryRun(req: Request, res: Response): boolean {
  if (!req.query.dryRun && Object.keys({ ...req.query, ...req.body }).some((name) => /^dry.?run$/i.test(name)))
    throw new Refusal('Nothing was stored. For a preview, end the address with "?dryRun=true".');
  const { dryRun } = parse(DRY_RUN, req.query);
  res.status(dryRun ? 200 : 201);
  return dryRun;
}

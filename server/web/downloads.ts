import { extname } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Request, Response } from 'express';
import { zipOfGzipped } from '../files/zip.js';
import type { Judge, Store } from '../judge.js';
import { canBeShown } from '../problems/attachments.js';
import { versionFor } from '../sheets/inputs.js';
import { blobData, blobStream } from '../storage/blobs.js';
import type { Version } from '../testcases/versions.js';
import { openTestcase } from '../workflows/access.js';
import { param, sheetFor, userOf } from './request.js';

export async function sendStream(res: Response, stream: Readable): Promise<void> {
  // A client may leave before its download is ready, as the first request of a double click does.
  if (res.destroyed) return stream[Symbol.asyncDispose]();
  await pipeline(stream, res).catch((error) => {
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  });
}

/** Blobs are stored gzipped, so most clients get them as they are. */
export async function sendBlob(store: Store, req: Request, res: Response, blobId: number): Promise<void> {
  res.vary('Accept-Encoding');
  if (req.acceptsEncodings('gzip')) res.set('Content-Encoding', 'gzip').end(blobData(store.db, blobId));
  else await sendStream(res, blobStream(store.db, blobId));
}

/**
 * Sets the headers under which a file from an admin or a package cannot run as part of this site.
 * Images and PDFs, which can hold script, open in a sandbox. Anything else is only ever saved.
 */
export function asAttachment(res: Response, name: string): Response {
  const policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";
  res.set({ 'Content-Security-Policy': policy, 'X-Frame-Options': 'SAMEORIGIN' });
  return canBeShown(name) ? res.type(extname(name)) : res.attachment(name).type('application/octet-stream');
}

export function sendTextBlob(
  store: Store,
  req: Request,
  res: Response,
  blobId: number,
  fileName: string,
): Promise<void> {
  return sendBlob(store, req, res.attachment(fileName).type('text/plain'), blobId);
}

export async function sendTestcase(
  judge: Judge,
  req: Request,
  res: Response,
  part: 'input' | 'expected',
): Promise<void> {
  const sheet = sheetFor(judge, req);
  const terms = openTestcase(req.viewer, sheet, param(req, 'name'), part);
  await sendVersion(judge, req, res, await versionFor(judge, sheet, terms, req.viewer), terms.name, part);
}

export function sendVersion(
  store: Store,
  req: Request,
  res: Response,
  version: Version,
  name: string,
  part: 'input' | 'expected',
): Promise<void> {
  return part === 'input'
    ? sendTextBlob(store, req, res, version.inputId, `${name}.in`)
    : sendTextBlob(store, req, res, version.expectedId, `${name}.ans`);
}

export async function sendInputsZip(judge: Judge, req: Request, res: Response): Promise<void> {
  const user = userOf(req);
  const sheet = sheetFor(judge, req);
  const entries = [];
  for (const terms of sheet.testcases) {
    const { inputId } = await versionFor(judge, sheet, terms, user);
    entries.push({ name: `${terms.name}.in`, read: () => blobData(judge.db, inputId) });
  }
  await sendStream(res.attachment(`${sheet.problem.slug}-inputs.zip`), zipOfGzipped(entries));
}

// Receives a form with files. Nothing large is held in memory: it waits in the request's spool.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Busboy, type BusboyHeaders, type BusboyInstance } from '@fastify/busboy';
import type { Request } from 'express';
import { decode } from '../../solvers/decode.js';
import { createSpool, type Spool } from '../files/spool.js';
import { unpack } from '../files/unpack.js';
import { type Upload, uploadOf } from '../files/upload.js';
import { type Judge, perJudge, type Store } from '../judge.js';
import { inMiB, LIMITS, MIB } from '../limits.js';
import { Refusal } from '../refusal.js';
import { scratchDir } from '../storage/data-folder.js';
import { stopRepeat } from './once.js';
import { userOf } from './request.js';

/** The form's file fields, and its text areas that may hold as much as a file. */
export interface UploadFields {
  files: string[];
  pasted?: string[];
  /** Set where the action deals with a form that is sent twice by itself, in place of once.ts. */
  takesRepeats?: boolean;
}

export interface Received {
  /** When the last byte came in. */
  arrivedAt: number;
  files(field: string): Upload[];
  /** With each zip replaced by what is in it. */
  unpacked(field: string): Promise<Upload[]>;
  /** Undefined when the text area was left blank. */
  pasted(field: string, name: string): Promise<Upload | undefined>;
}

const MAX_FIELDS = 20;
/** A longer paste is not sent back in a refused form. With JavaScript it never leaves the page. */
const REFILL_BYTES = 4 * MIB;

function tooLarge(what: string, limit: string): Refusal {
  return new Refusal(`${what} is over the limit of ${limit}. Nothing was recorded.`, { status: 413 });
}

function notWhole(): Refusal {
  return new Refusal('The form did not arrive whole. Send it again.');
}

function parserFor(req: Request, fields: UploadFields): BusboyInstance {
  try {
    return new Busboy({
      headers: req.headers as BusboyHeaders,
      preservePath: true,
      isPartAFile: (field = '', _type, name) => name !== undefined || Boolean(fields.pasted?.includes(field)),
      limits: { fieldSize: LIMITS.textBytes, fields: MAX_FIELDS },
    });
  } catch {
    throw notWhole();
  }
}

function readParts(
  req: Request,
  fields: UploadFields,
  spool: Spool,
  parts: [field: string, upload: Promise<Upload>][],
): Promise<void> {
  return new Promise((resolve, reject) => {
    const tooLong = (): void => reject(tooLarge('This request', inMiB(LIMITS.requestBytes)));
    const malformed = (): void => reject(notWhole());
    if (Number(req.headers['content-length']) > LIMITS.requestBytes) return tooLong();
    const parser = parserFor(req, fields);
    let [bytes, files] = [0, 0];
    parser.on('file', (field, stream, name) => {
      // The spool aborts the stream when the disk fails, and then reports the cause itself.
      stream.on('error', (error) => error.name === 'AbortError' || malformed());
      // A file field that was left empty comes with an empty name.
      if (name === '') return void stream.resume();
      if (!fields.files.includes(field) && !fields.pasted?.includes(field)) {
        return reject(new Refusal(`Files go in the field "${fields.files[0]}", not "${field}".`));
      }
      if (parts.length > LIMITS.requestFiles + MAX_FIELDS || (name && ++files > LIMITS.requestFiles)) {
        return reject(tooLarge('This request', `${LIMITS.requestFiles} files`));
      }
      const upload = spool.add(name?.replaceAll('\\', '/') ?? '', stream);
      upload.catch(reject);
      parts.push([field, upload]);
    });
    parser.on('field', (field, value, _nameCut, valueCut) => {
      if (valueCut) reject(tooLarge(`The field "${field}"`, inMiB(LIMITS.textBytes)));
      req.body[field] = value;
    });
    parser.on('fieldsLimit', () => reject(tooLarge('This form', `${MAX_FIELDS} fields`)));
    parser.on('error', malformed).on('finish', resolve);
    req.on('close', () => req.complete || malformed());
    req.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > LIMITS.requestBytes) tooLong();
    });
    req.pipe(parser);
  });
}

async function hashOf({ path, read }: Upload): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of path ? createReadStream(path) : [await read()]) hash.update(chunk);
  return hash.digest('hex');
}

async function receive(store: Store, req: Request, fields: UploadFields, spool: Spool): Promise<Received> {
  const parts: [string, Promise<Upload>][] = [];
  if (req.is('multipart/form-data')) {
    req.body = Object.create(null);
    try {
      await readParts(req, fields, spool, parts);
    } finally {
      // Whatever is still coming is dropped unread, since browsers show no answer until they have sent it all.
      req.unpipe().resume();
    }
  }
  const arrivedAt = store.clock();
  const uploads = await Promise.all(parts.map(async ([field, upload]) => ({ field, upload: await upload })));
  req.fileFields = fields.files.filter((name) => uploads.some(({ field }) => field === name));
  if (req.is('multipart/form-data') && req.body.nonce && !fields.takesRepeats) {
    const content: unknown[] = [userOf(req).id];
    for (const { field, upload } of uploads) content.push(field, upload.name, await hashOf(upload));
    await stopRepeat(req, content);
  }
  const files = (field: string): Upload[] => uploads.flatMap((part) => (part.field === field ? part.upload : []));

  async function pasted(field: string, name: string): Promise<Upload | undefined> {
    const typed = req.body?.[field];
    const upload = typeof typed === 'string' ? uploadOf(name, Buffer.from(typed)) : files(field)[0];
    if (!upload) return undefined;
    if (upload.size > LIMITS.fileBytes) throw tooLarge('The pasted text', inMiB(LIMITS.fileBytes));
    if (upload.size > REFILL_BYTES) return { ...upload, name };
    req.body[field] = decode(await upload.read());
    return req.body[field].trim() === '' ? undefined : { ...upload, name };
  }

  const unpacked = (field: string): Promise<Upload[]> =>
    unpack(files(field), spool).catch((error) => {
      throw error instanceof Refusal ? new Refusal(error.message, { ...error, field }) : error;
    });

  return { arrivedAt, files, unpacked, pasted };
}

const uploadingOf = perJudge(() => new Map<number, number>());

/** Counts a request against its sender's uploads, and gives the function that takes it off again. */
function admit(judge: Judge, req: Request): () => void {
  const uploading = uploadingOf(judge);
  const { id } = userOf(req);
  const bytes = Math.min(Number(req.headers['content-length'] ?? Infinity), LIMITS.requestBytes);
  const total = (uploading.get(id) ?? 0) + bytes;
  if (judge.rateLimits && total > LIMITS.uploadingBytes) {
    const message = `One account can upload ${inMiB(LIMITS.uploadingBytes)} at once. Wait for your other uploads to end.`;
    throw new Refusal(message, { status: 429, retryAfterSeconds: 10 });
  }
  uploading.set(id, total);
  return () => uploading.set(id, (uploading.get(id) ?? 0) - bytes);
}

/**
 * Receives a form's files, which last until `use` ends, and puts its other fields in `req.body`.
 * Call it after the sender has been checked.
 */
export async function withUploads<Result>(
  judge: Judge,
  req: Request,
  fields: UploadFields,
  use: (form: Received) => Promise<Result>,
): Promise<Result> {
  const release = admit(judge, req);
  await using spool = createSpool(scratchDir(judge.dataDir));
  try {
    return await use(await receive(judge, req, fields, spool));
  } finally {
    release();
  }
}

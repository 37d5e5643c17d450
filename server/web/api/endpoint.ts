import type { Request, Response } from 'express';
import type { z } from 'zod';
import type { Judge } from '../../judge.js';

/** One call of the API. The router and the OpenAPI document are both made from a list of these. */
export interface Endpoint<Query extends z.ZodObject = z.ZodObject, Answer extends z.ZodType = z.ZodType> {
  method: 'get' | 'post';
  path: string;
  summary: string;
  /** Whether the same call exists under /rounds/:roundId. */
  inRounds?: boolean;
  /** `optional` calls show a visitor what the pages would. */
  token: 'optional' | 'user' | 'admin';
  query?: Query;
  /** A JSON body: the schema that the handler checks it with. */
  body?: z.ZodObject;
  /** A multipart form: the schema that its fields are checked with, and a description of each file field. */
  form?: { fields: z.ZodObject; files: Record<string, string> };
  /** The JSON that it answers with, or the media type of the file that it sends by itself. */
  answer: Answer | 'text/plain' | 'application/zip';
  /** What each status of success means, unless there is only 200. */
  statuses?: Record<number, string>;
  handle(call: {
    judge: Judge;
    req: Request;
    res: Response;
    query: z.output<Query>;
  }): z.input<Answer> | Promise<z.input<Answer>>;
}

/** Has the compiler hold a handler to its schemas. */
export function endpoint<Query extends z.ZodObject, Answer extends z.ZodType = z.ZodVoid>(
  definition: Endpoint<Query, Answer>,
): Endpoint {
  return definition as Endpoint;
}

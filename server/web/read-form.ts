// Reads a form without files into `req.body`. Express's own parser takes quadratic time over boxes that share a name.
import { parse } from 'node:querystring';
import express, { type RequestHandler } from 'express';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';

const readText = express.text({ type: 'application/x-www-form-urlencoded', limit: LIMITS.textBytes });

const splitFields: RequestHandler = (req, _res, next) => {
  if (typeof req.body !== 'string') return next();
  if (req.body.split('&').length > LIMITS.formFields)
    throw new Refusal(`This form is over the limit of ${LIMITS.formFields} fields and ticked boxes.`, { status: 413 });
  req.body = parse(req.body, '&', '=', { maxKeys: LIMITS.formFields });
  next();
};

export const readForm = [readText, splitFields];

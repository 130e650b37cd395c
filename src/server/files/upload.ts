import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { FastifyRequest } from 'fastify';
import { Type } from 'typebox';
import { text } from '../../model/api/fields.ts';
import {
  DEVICE_FIELD_NAMES,
  DEVICE_FIELDS,
  MAX_FILE_NAME_LENGTH,
  type DeviceField,
} from '../../model/uploadRules.ts';
import { ApiError, invalid, refusal } from '../http/errors.ts';
import { optionalText, requiredText } from '../http/textFields.ts';
import { jsonChecker } from '../http/validation.ts';
import type { Allowance } from './allowance.ts';

const FILE_FIELD = 'original_file';

const deviceFields = Object.fromEntries(
  DEVICE_FIELD_NAMES.map((name) => {
    const field = text(DEVICE_FIELDS[name].maxLength);
    return [name, name === 'device_name' ? field : Type.Optional(field)];
  }),
) as {
  [Name in DeviceField]: Name extends 'device_name' ? Type.TString : Type.TOptional<Type.TString>;
};

export const uploadFormSchema = Type.Object(
  {
    [FILE_FIELD]: Type.Unsafe<File>(Type.String({ contentMediaType: 'application/octet-stream' })),
    ...deviceFields,
  },
  { description: 'The fields may come before or after the file.' },
);
const checkForm = jsonChecker(uploadFormSchema);

export type UploadForm = { original_name: string } & Record<DeviceField, string | null>;

function fileName(filename = ''): string {
  // Browsers and curl write a quotation mark in a file's name as %22.
  const name = optionalText(filename.replaceAll('%22', '"').replaceAll(/\p{Cc}/gu, ' ')) ?? '';
  if (!name) throw invalid(FILE_FIELD, 'The file must have a name');
  if (Array.from(name).length > MAX_FILE_NAME_LENGTH) {
    throw invalid(FILE_FIELD, `A file's name must have at most ${MAX_FILE_NAME_LENGTH} characters`);
  }
  return name;
}

async function readParts(
  request: FastifyRequest,
  path: string,
  allowance: Allowance,
): Promise<Map<string, unknown>> {
  const form = new Map<string, unknown>();
  const limits = { fileSize: allowance.maxBytes, fieldSize: 16 * 1024, parts: 50 };
  for await (const part of request.parts({ limits })) {
    if (part.type === 'field') {
      if (part.fieldname !== FILE_FIELD) form.set(part.fieldname, part.value);
      continue;
    }
    if (part.fieldname !== FILE_FIELD || form.has(FILE_FIELD)) {
      throw invalid(FILE_FIELD, `Send exactly one file, in the field ${FILE_FIELD}`);
    }
    form.set(FILE_FIELD, fileName(part.filename));
    // Left alone, the parser would read on to the end of an oversized file and report it only then.
    part.file.once('limit', () => part.file.destroy(allowance.tooLarge()));
    await pipeline(part.file, createWriteStream(path, { highWaterMark: 1024 * 1024 }));
    if (part.file.truncated) throw allowance.tooLarge();
  }
  return form;
}

/** Streams the request's file to `path`, and returns the form's checked fields. */
export async function receiveUpload(
  request: FastifyRequest,
  path: string,
  allowance: Allowance,
): Promise<UploadForm> {
  if (!request.isMultipart()) {
    throw refusal(415, 'unsupported_media_type', 'Send the file as multipart/form-data.');
  }

  const parts = await readParts(request, path, allowance).catch((error: Error) => {
    // Discard the rest, or a client that is still sending would never read the answer.
    request.raw.unpipe().resume();
    if (error instanceof ApiError || 'syscall' in error) throw error;
    throw invalid(null, `The upload is incomplete or malformed: ${error.message}`, 'parse_error');
  });
  const form = Object.fromEntries(parts) as Record<string, string>;
  checkForm(form);
  requiredText(form.device_name, 'device_name', 'Device name');
  const fields = DEVICE_FIELD_NAMES.map((name) => [name, optionalText(form[name])]);
  return { ...Object.fromEntries(fields), original_name: form[FILE_FIELD] };
}

import { Type } from 'typebox';
import { DataError } from '../../data/errors.ts';
import { pageFields, text } from '../../model/api/fields.ts';
import { filePageSchema, fileSchema } from '../../model/api/files.ts';
import { invalid } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { removeWithRows } from '../storage/looseObjects.ts';
import { sendFile } from './download.ts';
import { addFile, findFile, presentFiles, storageKey } from './files.ts';
import { searchFiles } from './search.ts';
import { receiveUpload, uploadFormSchema } from './upload.ts';

export const listFiles = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/',
  aliases: ['/workspaces/:workspace_id/files2/'],
  summary: 'List files, newest first',
  permission: 'read',
  query: Type.Object({
    ...pageFields,
    search: Type.Optional(
      text(200, { description: 'Words that must all occur in the name or the device fields.' }),
    ),
  }),
  response: filePageSchema,
  async handle({ workspace, query }, { db }) {
    const { count, rows } = await searchFiles(db, workspace.id, query);
    return { count, results: await presentFiles(db, rows) };
  },
});

export const uploadFile = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/files/',
  aliases: ['/workspaces/:workspace_id/files2/'],
  summary: 'Upload an HDF5 file',
  description: 'Answers once the file is verified and mapped to graphs.',
  permission: 'uploadFiles',
  form: uploadFormSchema,
  response: fileSchema,
  status: 201,
  handle: ({ workspace, request }, services) =>
    services.storage.withScratchFile(async (path) => {
      const form = await receiveUpload(request, path, services.settings.maxUploadBytes);
      const { mappings } = await services.readers
        .inspect(path, workspace.id)
        .catch((error: unknown) => {
          throw error instanceof DataError
            ? invalid('original_file', error.message, error.code)
            : error;
        });
      if (request.socket.destroyed) throw invalid(null, 'The upload was aborted.', 'aborted');

      const details = { ...form, workspace_id: workspace.id, file_source: 'uploaded' as const };
      const file = await addFile(path, details, mappings, services);
      return (await presentFiles(services.db, [file]))[0];
    }),
});

export const getFile = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/',
  summary: "Get a file's details",
  permission: 'read',
  response: fileSchema,
  handle: async ({ workspace, params }, { db }) =>
    (await presentFiles(db, [await findFile(db, workspace.id, params.file_id)]))[0],
});

export const downloadFile = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/download/',
  summary: 'Download a file',
  description: 'A Range header gets one range of its bytes, with status 206.',
  permission: 'read',
  binary: 'application/x-hdf5',
  handle: async ({ workspace, params, reply }, { db, storage }) =>
    sendFile(await findFile(db, workspace.id, params.file_id), reply, storage),
});

export const deleteFile = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/files/:file_id/',
  summary: 'Delete a file',
  permission: 'deleteFiles',
  async handle({ workspace, params }, services) {
    const file = await findFile(services.db, workspace.id, params.file_id);
    await removeWithRows(services, storageKey(file), (trx) =>
      trx.deleteFrom('files').where('id', '=', file.id).execute(),
    );
  },
});

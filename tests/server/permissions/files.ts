import { dischargeFile, hdf5File } from '../../support/hdf5.ts';
import { uploadForm } from '../../support/server.ts';
import { READERS, WRITERS, type Rows, type Scene } from '../../support/serverPermissions.ts';
import { uploadSolovev } from '../../support/solovev.ts';

const FILES = '/workspaces/{workspace_id}/files/';
const tiny = hdf5File({ value: [1] });

/** Uploads a mapped discharge once. Several rows share it, so none of them may delete it. */
export async function sharedFile({ owner, once }: Scene) {
  const { id } = await once('file', () => owner.upload(dischargeFile({ frames: 3, nr: 9, nz: 9 })));
  return { params: { file_id: id } };
}

async function equilibrium({ owner, once }: Scene) {
  const { id } = await once('equilibrium', () =>
    uploadSolovev(owner, { graphs: 'MEP IP PBP RBT' }),
  );
  return { params: { file_id: id } };
}

export const rows: Rows = {
  [`GET ${FILES}`]: { allow: READERS },
  [`POST ${FILES}`]: { allow: WRITERS, prepare: async () => ({ body: await uploadForm(tiny) }) },
  'GET /workspaces/{workspace_id}/storage/': { allow: WRITERS },
  [`GET ${FILES}{file_id}/`]: { allow: READERS, prepare: sharedFile },
  [`GET ${FILES}{file_id}/download/`]: { allow: READERS, prepare: sharedFile },
  [`GET ${FILES}{file_id}/equilibrium/`]: { allow: READERS, prepare: equilibrium },
  [`GET ${FILES}{file_id}/export/`]: {
    allow: READERS,
    prepare: async (scene) => ({
      ...(await equilibrium(scene)),
      query: { format: 'geqdsk', time: '0' },
    }),
  },
  [`DELETE ${FILES}{file_id}/`]: {
    allow: WRITERS,
    prepare: async ({ owner }) => ({ params: { file_id: (await owner.upload(tiny)).id } }),
  },
};

import { startPostgres, startSeaweed } from '../support/clusterServices.ts';

export default async function setUp() {
  const postgres = await startPostgres();
  const seaweed = await startSeaweed().catch(async (error) => {
    await postgres.close();
    throw error;
  });
  process.env.TEST_POSTGRES_URL = postgres.url;
  process.env.TEST_S3_URL = seaweed.url;
  return async () => void (await Promise.all([postgres.close(), seaweed.close()]));
}

import { Anchor } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Fragment, use, type ReactNode } from 'react';
import { getOpenApi } from '../api/site.ts';
import { getWorkspace } from '../api/workspaces.ts';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import { WorkspaceContext } from '../shell/workspaceContext.ts';
import { operationsOf } from './openApi.ts';
import { OperationDetails } from './OperationDetails.tsx';

const shellExample = (workspace: string): string => `KEY=spx_...
WORKSPACE=${workspace}

# Upload a file. The answer holds its id.
curl -H "X-Api-Key: $KEY" -F original_file=@shot.h5 -F device_name=default "$WORKSPACE/files/"

# Get its plasma current, in seconds and amperes.
curl -H "X-Api-Key: $KEY" "$WORKSPACE/files/$FILE_ID/graphs/IP/"`;

const pythonExample = (workspace: string): string => `import requests

api = requests.Session()
api.headers["X-Api-Key"] = "spx_..."
workspace = "${workspace}"

newest = api.get(f"{workspace}/files/").json()["results"][0]
ip = api.get(f"{workspace}/files/{newest['id']}/graphs/IP/").json()["data"]
print(ip["x"], ip["y"])`;

const heading = (tag: string): string =>
  tag === 'api-keys' ? 'API keys' : tag[0].toUpperCase() + tag.slice(1);

function Operations(): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['openapi'],
    queryFn: async () => operationsOf(await getOpenApi()),
  });
  if (error)
    return <LoadFailure title="The calls could not be loaded" error={error} onRetry={refetch} />;
  if (!data) return <Loading height={240} />;
  return [...new Set(data.map(({ tags }) => tags[0]))].map((tag) => (
    <Fragment key={tag}>
      <h2>{heading(tag)}</h2>
      {data
        .filter(({ tags }) => tags[0] === tag)
        .map((operation) => (
          <OperationDetails key={operation.method + operation.path} operation={operation} />
        ))}
    </Fragment>
  ));
}

export function ApiReference(): ReactNode {
  const workspace_id = use(WorkspaceContext)?.id ?? 'WORKSPACE_ID';
  const workspace = getWorkspace.url({ workspace_id }).replace(/\/$/, '');
  return (
    <>
      <h2>Calling the API</h2>
      <p>
        Create a key under <b>API keys</b> in the workspace's menu, and send it in the header{' '}
        <code>X-Api-Key</code>. Bodies and answers are JSON, and a trailing slash is optional. An
        error is <code>{'{type, errors: [{code, detail, attr}]}'}</code>. This page is made from the{' '}
        <Anchor href={getOpenApi.url()} inherit underline="always">
          OpenAPI document
        </Anchor>
        , which can also generate a client.
      </p>
      <pre>{shellExample(workspace)}</pre>
      <p>From Python:</p>
      <pre>{pythonExample(workspace)}</pre>
      <Operations />
    </>
  );
}

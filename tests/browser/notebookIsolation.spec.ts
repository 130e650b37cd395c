import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, expectAccessible } from '../support/browser.ts';
import { addNotebook, notebookIn, test } from '../support/browserNotebook.ts';
import { button, menuItem } from '../support/browserShell.ts';
import { hdf5File } from '../support/hdf5.ts';
import { PASSWORD, register, succeed } from '../support/serverClient.ts';
import { startBuiltServer } from '../support/serverProcess.ts';

const tiny = hdf5File({ value: [1] });

test("a colleague's notebook gets neither a viewer's sign-in, nor their other workspace, nor a way to write", async ({
  page,
  account: viewer,
  open,
  pageErrors,
}) => {
  const author = await register(viewer.url);
  await author.admit(viewer, 'VIEWER');
  await author.upload(tiny, 'shared.h5');
  const script =
    '<script>document.body.dataset.ran = 1</script><img src="data:," onerror="document.body.dataset.ran = 1"><b>shown</b>';
  const outputs = [
    {
      output_type: 'display_data',
      metadata: {},
      data: { 'text/html': script, 'application/javascript': 'document.body.dataset.ran = 1' },
    },
  ];
  const id = await addNotebook(author, '', {
    cell_type: 'code',
    source: 'opened = True',
    metadata: { trusted: true },
    outputs,
  });

  const notebook = notebookIn(page);
  await open();
  await page.goto(`/app/${author.workspaceId}/jupyter`);
  await expect(notebook.output(1)).toHaveText('shown');
  await expect(button(page, 'Save')).toBeDisabled();

  const attempts = await notebook.run(`import json, os, separatrix
from js import XMLHttpRequest

def status(method, url, body=None, key=None):
    call = XMLHttpRequest.new()
    call.open(method, url, False)
    call.withCredentials = True
    call.setRequestHeader("Content-Type", "application/json")
    if key: call.setRequestHeader("X-Api-Key", key)
    try: call.send(json.dumps(body or {}))
    except Exception: return "blocked"
    return call.status

workspace, token = separatrix.connect(), os.environ["SEPARATRIX_API_KEY"]
try: upload = workspace.upload(workspace.fetch("shared.h5"))
except separatrix.Error as refusal: upload = refusal.status
print(json.dumps({
    "ranOnOpening": "opened" in globals(),
    "reads": [file["original_name"] for file in workspace.files()],
    "app": status("GET", "${viewer.url}/api/auth/user/"),
    "listByCookie": status("GET", "/api/workspaces/"),
    "otherByCookie": status("GET", "/api${viewer.workspace}/files/"),
    "otherByToken": status("GET", "/api${viewer.workspace}/files/", key=token),
    "signInAsAuthor": status("POST", "/api/auth/login/", {"email": "${author.user.email}", "password": "${PASSWORD}"}),
    "newToken": status("POST", "/api${viewer.workspace}/notebook_token/"),
    "upload": upload,
    "deleteNotebook": status("DELETE", "/api${author.workspace}/notebooks/${id}/", key=token),
}))`);
  expect(JSON.parse((await attempts.textContent())!)).toEqual({
    ranOnOpening: false,
    reads: ['shared.h5'],
    app: 'blocked',
    listByCookie: 403,
    otherByCookie: 403,
    otherByToken: 404,
    signInAsAuthor: 404,
    newToken: 404,
    upload: 403,
    deleteNotebook: 403,
  });
  // The browser may report the call to the app, which it was right to block.
  expect(pageErrors.splice(0).filter((error) => !error.includes('/api/auth/user/'))).toEqual([]);

  const fresh = await notebook.run(
    `class Page:\n    def _repr_html_(self): return '${script}'\nPage()`,
  );
  await expect(fresh).toContainText('shown');
  await expect(
    notebook.frame.locator('body[data-ran], .jp-OutputArea script, [onerror]'),
  ).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('alert')).toContainText('read-only access');
  expect((await succeed(author.get(`${author.workspace}/notebooks/${id}/`))).version).toBe(1);
});

test("a lab's own Jupyter is framed in place of the built-in one", async ({ newPage }) => {
  const lab = createServer((_request, response) =>
    response.setHeader('content-type', 'text/html').end('<h1>The lab</h1>'),
  );
  await once(lab.listen(0, '127.0.0.1'), 'listening');
  const server = await startBuiltServer({
    SEPARATRIX_NOTEBOOK_URL: `http://127.0.0.1:${lab.address().port}/lab`,
  });
  try {
    const account = await register(server.url);
    const file = await account.upload(tiny);
    const page = await newPage(account);
    await page.goto(`${server.url}/app/${account.workspaceId}/files`);
    await button(page, /^Actions for/).click();
    await menuItem(page, 'Open in notebook').click();
    await expect(page.getByRole('dialog')).toContainText(`workspace.file("${file.id}")`);
    await expectAccessible(page);
    await button(page, 'Close').click();
    await notebookIn(page).frame.getByRole('heading', { name: 'The lab' }).click();
  } finally {
    await server.stop();
    lab.close().closeAllConnections();
  }
});

const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to: { path: to } });

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-folder-cycles', severity: 'error', scope: 'folder', from: {}, to: { circular: true } },
    forbid('domain-stands-alone', '^src/domain', '^src/(?!domain)'),
    {
      name: 'shared-code-has-no-io',
      severity: 'error',
      from: { path: '^src/(domain|contract)' },
      to: { dependencyTypes: ['core'] },
    },
    forbid('contract-uses-only-domain', '^src/contract', '^src/(server|web|cli)'),
    forbid('web-never-uses-server', '^src/web', '^src/(server|cli)'),
    forbid('server-never-uses-web', '^src/server', '^src/(web|cli)'),
    // Anyone can download them as one file.
    forbid('pipeline-commands-stand-alone', '^src/cli/pipeline', '^src/(server|web|cli/(?!pipeline/))'),
    forbid('platform-is-the-base', '^src/server/platform', '^src/server/(sandbox|features)'),
    forbid('sandbox-knows-no-feature', '^src/server/sandbox', '^src/server/features'),
    // The folder rule cannot see a cycle that passes through a file in the parent folder.
    forbid('sandbox-files-are-its-base', '^src/server/sandbox/(?!jobs\\.ts)[^/]+$', '^src/server/sandbox/[^/]+/'),
    forbid('sandbox-jobs-are-wired-last', '^src/server/sandbox', '^src/server/sandbox/jobs\\.ts'),
    forbid('deciding-knows-no-soap', '^src/server/sandbox/(?!soap/|http/)', '^src/(server/sandbox|domain)/soap/'),
    forbid('ui-knows-no-feature', '^src/web/(ui|api)', '^src/web/(features|app)'),
    forbid('features-know-no-shell', '^src/web/features', '^src/web/app'),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsPreCompilationDeps: true,
  },
};

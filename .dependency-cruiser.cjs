const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to: { path: to } });

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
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
    forbid('platform-is-the-base', '^src/server/platform', '^src/server/(sandbox|features)'),
    forbid('sandbox-knows-no-feature', '^src/server/sandbox', '^src/server/features'),
    forbid('ui-knows-no-feature', '^src/web/(ui|api)', '^src/web/(features|app)'),
    forbid('features-know-no-shell', '^src/web/features', '^src/web/app'),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsPreCompilationDeps: true,
  },
};

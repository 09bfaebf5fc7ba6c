// What each role in a supplier's company may do. The server and the pages both read this table.
import type { Route } from './route.ts';
import { keysOf } from './vocabulary.ts';

export const TEAM_ROLE_LABELS = { OWNER: 'Owner', DEVELOPER: 'Developer', VIEWER: 'Viewer' };
export const TEAM_ROLES = keysOf(TEAM_ROLE_LABELS);
export type TeamRole = keyof typeof TEAM_ROLE_LABELS;

const PERMISSIONS = {
  /** Read and download what the company has, ask support, and change one's own account. */
  read: ['OWNER', 'DEVELOPER', 'VIEWER'],
  /** Test and submit, and manage sandbox users and API tokens. */
  test: ['OWNER', 'DEVELOPER'],
  /** Manage people, company details and countries, and export or delete the company. */
  manage: ['OWNER'],
} satisfies Record<string, TeamRole[]>;
export type Permission = keyof typeof PERMISSIONS;

export function rolesThatMay(permission: Permission): readonly TeamRole[] {
  return PERMISSIONS[permission];
}

export function may(role: TeamRole, permission: Permission): boolean {
  return rolesThatMay(permission).includes(role);
}

/** A route that says nothing is open to a viewer only if it is a GET. */
export function permissionFor({ needs, method }: Pick<Route, 'needs' | 'method'>): Permission {
  return needs ?? (method === 'GET' ? 'read' : 'test');
}

/** For example: "an owner", "a viewer" */
export function describeRole(role: TeamRole): string {
  return `${role === 'OWNER' ? 'an' : 'a'} ${role.toLowerCase()}`;
}

export function whyNotAllowed(role: TeamRole, permission: Permission): string {
  const allowed = rolesThatMay(permission).map(describeRole).join(' or ');
  return `Only ${allowed} may do this, and you are ${describeRole(role)}. An owner of your company can change your role.`;
}

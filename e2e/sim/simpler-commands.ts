/** The simpler rules for commands, in the form that simpler.ts describes. */
export const SIMPLER_COMMAND_RULES: Record<string, [string, string, string][]> = {
  'anyone-reclaims': [
    [
      'server/features/tasks/claims.ts',
      "if (command?.sha256) throw new Problem('task_delivered');",
      '',
    ],
  ],
  'ack-from-key-alone': [
    [
      'server/features/tasks/delivery.ts',
      'const { tx, site, nowMs, append } = write;',
      `const { tx, site, nowMs, append } = write;
      if (await tx.$count(ackKeys, and(eq(ackKeys.siteId, site.id), eq(ackKeys.key, key)))) {
        return { command_id: commandId, command_sha256: sha256, authorization_status: 'ACKNOWLEDGED', acknowledged_at_ms: nowMs };
      }`,
    ],
  ],
};

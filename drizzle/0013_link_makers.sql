ALTER TABLE "accounts" ADD COLUMN "link_maker_ids" uuid[];--> statement-breakpoint
ALTER TABLE "password_links" ADD COLUMN "maker_id" uuid;--> statement-breakpoint
-- Until now only the log named a link's maker. A link lasts a week from its event.
UPDATE password_links SET maker_id = (
  SELECT actor_id::uuid FROM sites JOIN log ON log.site_id = sites.id
  WHERE subject = user_id AND type = 'member.password_link_issued'
    AND at_ms = expires_at_ms - 604800000
  ORDER BY log.seq DESC LIMIT 1
);--> statement-breakpoint
DELETE FROM password_links WHERE maker_id IS NULL;--> statement-breakpoint
ALTER TABLE "password_links" ALTER COLUMN "maker_id" SET NOT NULL;--> statement-breakpoint
UPDATE accounts SET link_maker_ids = ARRAY(
  WITH events AS (
    SELECT type, at_ms, actor_id FROM sites JOIN log ON log.site_id = sites.id WHERE subject = user_id
  )
  SELECT DISTINCT actor_id::uuid FROM events
  WHERE type = 'member.password_link_issued'
    AND at_ms >= (SELECT coalesce(max(at_ms), 0) FROM events WHERE type = 'member.password_reset')
) WHERE provider_id = 'credential';

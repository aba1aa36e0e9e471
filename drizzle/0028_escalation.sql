ALTER TABLE "alert_channels" ADD COLUMN "subscriber_id" uuid;--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "lowest_severity" text;--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "acknowledge_minutes" integer;--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "escalation_step" integer;--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "urgent_cursor" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "escalates_after_seq" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "waiting" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "set_aside" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
-- A message that was waiting still is, and nothing from before the upgrade is escalated.
UPDATE "alert_channels" SET
	"urgent_cursor" = "cursor",
	"escalates_after_seq" = (SELECT "head_seq" FROM "sites" WHERE "id" = "site_id"),
	"waiting" = CASE WHEN "message" IS NULL THEN '[]'::json ELSE json_build_array(json_build_object(
		'message', "message", 'lane', 'routine', 'attempts', "failed_attempts", 'retryAtMs', 0)) END;--> statement-breakpoint
ALTER TABLE "alert_channels" DROP COLUMN "message";--> statement-breakpoint
ALTER TABLE "alert_channels" DROP COLUMN "failed_attempts";--> statement-breakpoint
ALTER TABLE "alert_channels" DROP COLUMN "retry_at_ms";

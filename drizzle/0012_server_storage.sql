CREATE TABLE "server_storage" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"status" jsonb NOT NULL,
	"spells" jsonb DEFAULT '[]'::jsonb NOT NULL
);
--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "server_alerts" boolean;
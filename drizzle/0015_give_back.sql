CREATE TABLE "needs" (
	"site_id" uuid NOT NULL,
	"key" text NOT NULL,
	"title" text NOT NULL,
	"tablet_name" text NOT NULL,
	"since_ms" bigint NOT NULL,
	"offer" jsonb,
	"decision" text,
	CONSTRAINT "needs_site_id_key_pk" PRIMARY KEY("site_id","key")
);
--> statement-breakpoint
ALTER TABLE "checklist_versions" ADD COLUMN "published_as" integer;--> statement-breakpoint
ALTER TABLE "checklist_versions" ADD COLUMN "unproved_until_ms" bigint;--> statement-breakpoint
ALTER TABLE "devices" ADD COLUMN "returned_at_ms" bigint;--> statement-breakpoint
ALTER TABLE "operators" ADD COLUMN "only_on" jsonb;--> statement-breakpoint
ALTER TABLE "operators" ADD COLUMN "unproved_until_ms" bigint;--> statement-breakpoint
ALTER TABLE "needs" ADD CONSTRAINT "needs_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE no action ON UPDATE no action;
CREATE TABLE "summaries" (
	"site_id" uuid NOT NULL,
	"checklist_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"readings" jsonb NOT NULL,
	CONSTRAINT "summaries_site_id_checklist_id_pk" PRIMARY KEY("site_id","checklist_id")
);
--> statement-breakpoint
ALTER TABLE "summaries" ADD CONSTRAINT "summaries_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE no action ON UPDATE no action;
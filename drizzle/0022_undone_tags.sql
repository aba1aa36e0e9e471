CREATE TABLE "undone_tags" (
	"site_id" uuid NOT NULL,
	"attach_id" uuid NOT NULL,
	CONSTRAINT "undone_tags_site_id_attach_id_pk" PRIMARY KEY("site_id","attach_id")
);
--> statement-breakpoint
ALTER TABLE "undone_tags" ADD CONSTRAINT "undone_tags_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE no action ON UPDATE no action;
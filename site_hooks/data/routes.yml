# The home page's routes, for the progress page. Each lists patterns of activities' ids, in order.
two-hours:
  title: { en: Two hours, ja: 2 時間 }
  activities: ["workshop-[1-3]"]
one-day:
  title: { en: One day, ja: 1 日 }
  activities: ["73.[1-3]", "workshop-[1-7]"]
everything:
  title: { en: Everything, ja: すべて }
  activities: ["*"]

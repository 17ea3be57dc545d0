# How sentences spell values. Words are matched after folding, so case, accents and punctuation do not matter.

# Two that stand together are added, as in "twenty-two".
numbers:
  1: [one, واحد, واحدة, أحد]
  2: [two, اثنين, اثنان, اثني]
  3: [three, ثلاث, ثلاثة]
  4: [four, أربع, أربعة]
  5: [five, خمس, خمسة]
  6: [six, ست, ستة]
  7: [seven, سبع, سبعة]
  8: [eight, ثمان, ثماني, ثمانية]
  9: [nine, تسع, تسعة]
  10: [ten, عشر, عشرة]
  11: [eleven]
  12: [twelve]
  13: [thirteen]
  14: [fourteen]
  15: [fifteen]
  16: [sixteen]
  17: [seventeen]
  18: [eighteen]
  19: [nineteen]
  20: [twenty, عشرين, عشرون]
  30: [thirty, ثلاثين, ثلاثون]
  40: [forty, أربعين, أربعون]
  50: [fifty, خمسين, خمسون]
  60: [sixty, ستين, ستون]
  70: [seventy, سبعين, سبعون]
  80: [eighty, ثمانين, ثمانون]
  90: [ninety, تسعين, تسعون]

# What stands before a year.
quarters:
  1: [q1, 1q, first quarter, 1st quarter, quarter 1, الربع الأول, premier trimestre, 1er trimestre, 1 quartal]
  2: [q2, 2q, second quarter, 2nd quarter, quarter 2, الربع الثاني, deuxième trimestre, 2e trimestre, 2 quartal]
  3: [q3, 3q, third quarter, 3rd quarter, quarter 3, الربع الثالث, troisième trimestre, 3e trimestre, 3 quartal]
  4: [q4, 4q, fourth quarter, 4th quarter, quarter 4, last quarter, final quarter, الربع الرابع, الربع الأخير, quatrième trimestre,
    4e trimestre, 4 quartal]
months:
  1: [january, jan, يناير, كانون الثاني]
  2: [february, feb, فبراير, شباط]
  3: [march, mar, مارس, آذار]
  4: [april, apr, أبريل, نيسان]
  5: [may, مايو, أيار]
  6: [june, jun, يونيو, حزيران]
  7: [july, jul, يوليو, تموز]
  8: [august, aug, أغسطس, آب]
  9: [september, sep, sept, سبتمبر, أيلول]
  10: [october, oct, أكتوبر, تشرين الأول]
  11: [november, nov, نوفمبر, تشرين الثاني]
  12: [december, dec, ديسمبر, كانون الأول]
before_year: [of, in, the, year, من, عام, العام, لعام, سنة, لسنة, de]

# The words of "one, two and three-bedroom" and "studios to 3BR".
bedrooms: [bedroom, bedrooms, bedroomed, bed, beds, br, brs, bhk, bdr, غرف, chambre, chambres, schlafzimmer]
and: [and, or, و, أو, et, und]
to: [to, through, إلى, حتى, وحتى, bis]

# Words that state a value of a field.
says:
  unit_mix:
    studio: [studio, studios, استوديو, ستوديو]
    1 bedroom: [غرفة نوم واحدة, غرفة واحدة, غرفة وغرفتين, غرفة أو غرفتين, غرفة وصالة, غرفة نوم وغرفتي]
    2 bedrooms: [غرفتين, غرفتان, غرفتي]
    penthouse: [penthouse, penthouses, بنتهاوس]
    townhouse: [townhouse, townhouses, town houses, townhomes, تاون هاوس]
    villa: [villa, villas, فيلا, فلل]
    duplex: [duplex, duplexes, دوبلكس]
  type:
    building: [building, tower, block, skyscraper, high rise, برج, مبنى, بناية, عمارة, immeuble]
    development: [development, community, complex, masterplan, master plan, neighbourhood, neighborhood, towers, مجمع, مجتمع, أبراج,
      ApartmentComplex, GatedResidenceCommunity]
  status:
    announced: [launch, launches, launched, launching, unveil, unveils, unveiled, unveiling, announce, announces, announced, announcing,
      introduce, introduces, introduced, introducing, present, presents, presenting, reveal, reveals, revealed, coming soon, off plan,
      plans for, planned, proposed, إطلاق, أطلق, تطلق, يطلق, نطلق, كشف, تعلن, نعلن, أعلن, تقدم, نقدم, قريبا, على الخارطة, lance]
    under construction: [under construction, broken ground, broke ground, breaks ground, groundbreaking, topped out, tops out, is building,
      construction has begun, construction has started, construction began, construction started, begun construction, began construction,
      started construction, construction is under way, construction is underway, قيد الإنشاء, تحت الإنشاء, حجر الأساس, بدء أعمال البناء]
    on hold: [on hold, stalled, suspended, halted, paused, تعليق, تجميد, متوقف]
    built: [completed, handed over, delivered, finished, ready to move, اكتمل, تم تسليم, تم إنجاز]
    cancelled: [cancelled, canceled, cancels, scrapped, scraps, abandoned, إلغاء, ألغت]
    demolished: [demolished, razed, torn down, هدم]
    closed: [closed permanently, permanently closed, closed down, closed for good, أغلق نهائيا]

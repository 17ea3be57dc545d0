# The phrases of the site, by language. The key is the English phrase, and each {} stands for a name, a date or a number.
# The Arabic is model-written.
ar:
  A guide to its places: دليل الأماكن
  Also lies in: يقع أيضًا في
  "Also from {}": "مصادر أخرى: {}"
  Announced: مُعلن عنه
  Announced places: أماكن مُعلن عنها
  Areas: المناطق
  Areas, communities and buildings, with the source and the date of every fact.: مناطق وأحياء ومبانٍ، مع مصدر كل معلومة وتاريخها.
  Breadcrumbs: مسار التصفح
  Capital of: مركز
  Communities: الأحياء
  Count: العدد
  Counted elsewhere: يُحتسب في مكان آخر
  Counted in mapped buildings whose use is known.: بحسب المباني المرسومة المعروف استخدامها.
  Counted in registered transactions.: بحسب المعاملات المسجلة.
  Curators: المحررون
  Date: التاريخ
  Developers: المطورون
  Developments: المشاريع العمرانية
  Disputed ground: أرض متنازع عليها
  Facts: معلومات
  Find a place: ابحث عن مكان
  Footprint: مساحة القاعدة
  Former name: اسم سابق
  Hatched ground is in dispute.: الأرض المظللة متنازع عليها.
  Home: الرئيسية
  "Its exact position is not known. The map shows {}.": "موقعه الدقيق غير معروف. تعرض الخريطة {}."
  Its outline is incomplete in the source.: حدوده غير مكتملة في المصدر.
  Kind: النوع
  Extent: المساحة
  Latest transactions: أحدث المعاملات
  Lies in: يقع في
  Low-trust source: مصدر ضعيف الموثوقية
  Main name: الاسم الرئيسي
  "Map of {}": "خريطة {}"
  Median per m²: وسيط سعر المتر المربع
  Median price: وسيط السعر
  Named buildings: المباني المسماة
  Names: الأسماء
  Near: بالقرب من
  Nearby: في الجوار
  Neighbours: المناطق المجاورة
  No place has such a name.: لا يوجد مكان بهذا الاسم.
  No source draws its outline.: لا يرسم أي مصدر حدوده.
  Notes: الأدلة
  Other name: اسم آخر
  Others: أخرى
  Places: الأماكن
  Places within: أماكن ضمنه
  Points of interest: معالم وخدمات
  Position: الإحداثيات
  Price: السعر
  Prices are in the register’s currency.: الأسعار بعملة السجل.
  Prices by year: الأسعار حسب السنة
  Primary source: مصدر أولي
  Projects: المشاريع
  Reputable source: مصدر موثوق
  See all places: عرض كل الأماكن
  "Show {} more": "عرض المزيد ({})"
  Skip to the content: انتقل إلى المحتوى
  The search could not be loaded.: تعذر تحميل البحث.
  These lie close to its centre. Whether they belong to it is not known.: تقع هذه الأماكن قرب مركزه، ولا يُعرف إن كانت تتبعه.
  This page as JSON: هذه الصفحة بصيغة JSON
  This page has moved: نُقلت هذه الصفحة
  This place has been announced, and is on no map or register yet. Plans may change.: أُعلن عن هذا المكان ولم يظهر بعد في أي خريطة أو سجل. قد تتغير الخطط.
  This place is no longer listed: لم يعد هذا المكان مدرجًا
  Transactions: المعاملات
  "Two sources draw its outline, and differ on {}.": "يرسم مصدران حدوده، ويختلفان في {}."
  Unit: الوحدة
  Unit mix: أنواع الوحدات
  Unrated source: مصدر غير مصنف
  Year: السنة
  "also claims {} of it. What stands there is counted under {}.": "تشمل حدوده أيضًا {} منه. يُحتسب ما يقع هناك ضمن {}."
  m²: م²
  "{} in {}, {}.": "{} في {}، {}."
  "{} buildings": "مبانٍ: {}"
  "{} in {}.": "{} في {}."
  "{} km²": "{} كم²"
  "{} left the sources on {}.": "خرج {} من المصادر بتاريخ {}."
  "{} m²": "{} م²"
  "{} more are not listed here.": "أماكن أخرى غير معروضة هنا: {}"
  "{} more names": "أسماء أخرى ({})"
  "{}, {}-bedroom": "{}، غرف النوم: {}"

  # Fields
  Address: العنوان
  Category: الفئة
  Cuisine: المطبخ
  Delivery date: موعد التسليم
  Developer: المطور
  Entrance id: رقم المدخل
  Floors: الطوابق
  Opening hours: ساعات العمل
  Payment method: طريقة الدفع
  Phone: الهاتف
  Population: السكان
  Postcode: الرمز البريدي
  Room type: نوع الغرفة
  Rooms: الغرف
  Stars: النجوم
  Status: الحالة
  Unit type: نوع الوحدة
  Units: الوحدات
  Website: الموقع الإلكتروني
  Wikidata item: عنصر ويكي بيانات

  # Kinds of place, of unit and of transaction. Any other stays as its source words it.
  Apartment: شقة
  Apartments: مبنى سكني
  Area: منطقة
  Bank: مصرف
  Building: مبنى
  Cafe: مقهى
  City: مدينة
  Community: حي
  Country: دولة
  County: مقاطعة
  Development: مشروع عمراني
  District: قطاع إداري
  Duplex: دوبلكس
  Emirate: إمارة
  Gifts: هبات
  Hospital: مستشفى
  Hotel: فندق
  Land: أرض
  Mall: مركز تسوق
  Mortgages: رهون
  Municipality: بلدية
  Neighbourhood: حي
  Office: مكتب
  Park: حديقة
  Penthouse: بنتهاوس
  Pharmacy: صيدلية
  Place: مكان
  Place of worship: دار عبادة
  Restaurant: مطعم
  Sales: مبيعات
  School: مدرسة
  Sector: قطاع
  Shop: محل
  Studio: استوديو
  Subcommunity: حي فرعي
  Supermarket: سوبرماركت
  Townhouse: تاون هاوس
  Villa: فيلا
  Warehouse: مستودع

import { joinFields } from '../fields.ts';
import { SQL_FIELDS } from './problem.ts';

const SHOP = `[customers]
id,name,city
1,Ada,Leeds
2,Bruno,Porto
3,Chen,Leeds
4,Dara,Cork

[orders]
id,customer_id,amount,status
1,1,80.00,paid
2,1,45.50,paid
3,2,150.00,refunded
4,2,30.00,paid
5,3,120.00,paid
6,4,60.00,paid
7,4,70.00,pending`;

const VISITS = `Month,Museum,Visitors,Ticket price
January,Maritime,"7,169",$12.00
January,Natural History,"12,480",$9.50
February,Maritime,"8,302",$12.00
February,Natural History,"9,915",$9.50
March,Maritime,"15,044",$14.00
March,Natural History,"10,270",$9.50`;

const EXPENSES = `Date;Category;Amount
28.02.2024;Travel;412,80 €
04.03.2024;Equipment;1.249,00 €
15.03.2024;Travel;96,40 €
27.03.2024;Travel;1.020,50 €
02.04.2024;Travel;58,00 €`;

export const SQL_EXAMPLES = [
  { question: 'Name the customers whose paid orders total over 100.', tables: SHOP, expected: 'Ada\nChen' },
  { question: 'Which museum had the most visitors in total?', tables: VISITS },
  { question: 'How much was spent on travel in March 2024?', tables: EXPENSES },
].map((values) => joinFields(SQL_FIELDS, values));
